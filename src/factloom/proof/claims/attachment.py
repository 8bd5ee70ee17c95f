"""Which entity a phrase belongs to, in a sentence about several: the one before it, or the one after."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from factloom.core.facts import Fact
from factloom.model.lexicon import Side
from factloom.proof.claims.units import Run
from factloom.proof.sentences import Document, Sentence


def neighbour(sentence: Sentence, start: int, end: int, side: Side) -> Fact | None:
    """The nearest fact with an entity that tokens `start` to `end` stand `side` of."""
    places = range(end, len(sentence.fills)) if side == "before" else range(start - 1, -1, -1)
    facts = (sentence.example.facts[sentence.fills[at][0]] for at in places if sentence.fills[at])
    return next((fact for fact in facts if fact.entities), None)


def learn_attachments(documents: Sequence[Document], runs: Sequence[list[list[Run]]]) -> dict[str, Side]:
    """Whether each word trails the slots of its entity ("by evening") or leads up to them ("soon").

    A word that trails them is at times the last of its sentence, and one that leads never is.
    """
    last: Counter[tuple[str, bool]] = Counter()
    for document, own in zip(documents, runs, strict=True):
        if any(fact.entities for fact in document[0].example.facts):
            for sentence, its in zip(document, own, strict=True):
                for run in its:
                    ends = neighbour(sentence, run[0].start, run[-1].end, "before") is None
                    last.update((unit.text, ends) for unit in run)
    return {word: "after" if last[word, True] >= 0.1 * last[word, False] else "before" for word, _ in last}


def on_side(runs: list[Run], side: Side, usual: Mapping[str, Side]) -> Iterator[Run]:
    """The parts of the runs that stand on one side. A word right before a trailing one goes with it."""
    for run in runs:
        sides = [usual.get(unit.text) for unit in run]
        for n in reversed(range(len(run) - 1)):
            if sides[n + 1] == "after" and run[n].end == run[n + 1].start:
                sides[n] = "after"
        for own, units in groupby(zip(sides, run, strict=True), itemgetter(0)):
            if own == side:
                yield [unit for _, unit in units]
