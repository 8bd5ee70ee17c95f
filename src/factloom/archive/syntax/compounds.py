"""Give the parser a word whole, where it was trained on it so: "Drei-Sterne-Haus", the "3." of "3. Stock".

A template has each part and each mark as a token, since any part may be a slot.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from factloom.proof.sentences import Node

# Stands for a hyphen that has no space on either side.
HYPHEN = "\u2010"
# Stands for the full stop that makes a figure an ordinal.
DOT = "\u2024"
_PART = "flat"


def find_compounds(reading: Sequence[str], is_one_word: Callable[[str], bool]) -> Iterator[range]:
    start = 0
    for end in range(1, len(reading) + 1):
        if HYPHEN not in reading[end - 1 : end + 1] and DOT not in reading[end : end + 1]:
            ends = reading[end - 1].isalpha() or reading[end - 1] == DOT
            if end - start > 1 and ends and is_one_word(_text("".join(reading[start:end]))):
                yield range(start, end)
            start = end


def joined(reading: Sequence[str], compounds: Sequence[range]) -> tuple[str, ...]:
    words = [*map(_text, reading)]
    for compound in reversed(compounds):
        words[compound.start : compound.stop] = ["".join(words[compound.start : compound.stop])]
    return tuple(words)


def parted(nodes: Sequence[Node], compounds: Sequence[range]) -> list[Node]:
    """A compound's node goes to its last part that is no mark, on which the others hang."""
    if not compounds:
        return [*nodes]
    heads = {compound: compound[::2][-1] for compound in compounds}
    leading = {n: compound for compound in compounds for n in compound if n != heads[compound]}
    places = [n for n in range(len(nodes) + len(leading)) if n not in leading]
    found = {n: replace(node, head=places[node.head]) for n, node in zip(places, nodes, strict=True)}
    for n, compound in leading.items():
        found[n] = Node(heads[compound], _PART, "PUNCT" if (n - compound.start) % 2 else "NOUN", "", "")
    return [found[n] for n in sorted(found)]


def _text(word: str) -> str:
    return word.replace(HYPHEN, "-").replace(DOT, ".")
