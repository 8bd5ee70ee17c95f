"""The slots of each field that can anchor a relation, and the words that stand beside them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from factloom.core.conditions import Condition
from factloom.core.facts import Fact, Facts
from factloom.core.templates import term
from factloom.languages import Grammar
from factloom.model.lexicon import Side
from factloom.proof.claims.anchors import anchors
from factloom.proof.sentences import Sentence

Placed = tuple[str, Side]
# A word with no condition depends on its slot in a way that was not learned.
Found = dict[Placed, Condition | None]
Frame = tuple[Side, bool, str]


class Use(NamedTuple):
    """A word beside the slot `site`, with the terms to its left and right."""

    site: int
    distance: int
    left: str
    right: str

    def frames(self, side: Side) -> tuple[Frame, Frame]:
        """Words that share a frame take each other's place."""
        return (side, False, self.left), (side, True, self.right)


class Slots:
    """`companions` counts the fields that share a sentence with these slots."""

    def __init__(self) -> None:
        self.sites: list[tuple[Facts, Fact]] = []
        self.companions: Counter[str] = Counter()
        self.uses: defaultdict[Placed, list[Use]] = defaultdict(list)


def gather(sentences: Sequence[Sentence], fields: set[str], grammar: Grammar) -> dict[str, Slots]:
    gathered: defaultdict[str, Slots] = defaultdict(Slots)
    ignored = grammar.articles | grammar.gendered | grammar.conjunctions
    for sentence in sentences if fields else ():
        facts, tokens = sentence.example.facts, sentence.template.tokens
        sites: dict[int, int] = {}
        printed = {f for _, slot in sentence.template.slots() for f in (slot.field, *slot.others)}
        for at, slot in sentence.template.slots():
            if slot.field in fields and sentence.fills[at]:
                own = gathered[slot.field]
                sites[at] = len(own.sites)
                own.sites.append((facts, facts[sentence.fills[at][0]]))
                own.companions.update(printed)
        terms = ("", *sentence.template.terms, "") if sites else ()
        for at, side, slot_at, fact in anchors(sentence, fields):
            word = term(tokens[at])
            # A name is for vetting to judge, and a claim would shield it.
            is_name = at and not grammar.capitalises_nouns and sentence.written(at, at + 1)[:1].isupper()
            if word not in ignored and not is_name and facts[fact].field in gathered:
                use = Use(sites[slot_at], abs(slot_at - at), terms[at], terms[at + 2])
                gathered[facts[fact].field].uses[word, side].append(use)
    return gathered
