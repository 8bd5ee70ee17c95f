"""Give the parser a compound whole, where it was trained on it so: "Drei-Sterne-Haus".

A template has each part and each hyphen as a token, since any part may be a slot.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from factloom.proof.sentences import Node

# Stands for a hyphen that has no space on either side.
HYPHEN = "\u2010"
_PART = "flat"


def find_compounds(reading: Sequence[str], is_one_word: Callable[[str], bool]) -> Iterator[range]:
    start = 0
    for end in range(1, len(reading) + 1):
        if HYPHEN not in reading[end - 1 : end + 1]:
            if end - start > 1 and reading[end - 1].isalpha() and is_one_word(_text(reading[start:end])):
                yield range(start, end)
            start = end


def joined(reading: Sequence[str], compounds: Sequence[range]) -> tuple[str, ...]:
    words = [_text([word]) for word in reading]
    for compound in reversed(compounds):
        words[compound.start : compound.stop] = ["".join(words[compound.start : compound.stop])]
    return tuple(words)


def parted(nodes: Sequence[Node], compounds: Sequence[range]) -> list[Node]:
    """A compound's node goes to its last part, on which the others hang."""
    leading = {n: compound for compound in compounds for n in compound[:-1]}
    places = [n for n in range(len(nodes) + len(leading)) if n not in leading]
    found = {n: replace(node, head=places[node.head]) for n, node in zip(places, nodes, strict=True)}
    for n, compound in leading.items():
        found[n] = Node(compound[-1], _PART, "PUNCT" if (n - compound.start) % 2 else "NOUN", "", "")
    return [found[n] for n in sorted(found)]


def _text(parts: Sequence[str]) -> str:
    return "".join(parts).replace(HYPHEN, "-")
