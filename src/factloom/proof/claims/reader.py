"""Read new texts with what a saved model has learned of wording."""

from collections import defaultdict
from collections.abc import Sequence

from factloom.model.lexicon import ANCHORS, RELATIONS, WORDINGS, Relation, Wording
from factloom.model.parts import Parts
from factloom.proof.claims.readings import Reading
from factloom.proof.claims.relation_reader import RelationReader
from factloom.proof.claims.stems import akin
from factloom.proof.claims.units import NEGATION, Splitter
from factloom.proof.claims.wording_reader import CUE_REACH, WordingReader
from factloom.proof.sentences import Sentence


class ClaimReader:
    def __init__(self, parts: Parts) -> None:
        store, grammar = parts.store, parts.language.grammar
        wordings = store.read(WORDINGS, Wording)
        self._splitter = Splitter(grammar, (), {word for w in wordings for word in w.words.split()})
        self._wordings = WordingReader(wordings, grammar)
        self._relations = RelationReader(store.read(RELATIONS, Relation), frozenset(store.read(ANCHORS, str)))
        sayings = [wording for wording in wordings if wording.kind == "says"]
        fields: defaultdict[str, set[str]] = defaultdict(set)
        for wording in sayings:
            fields[wording.words.split()[0]].add(wording.field)
        self._vague = {word for word, own in fields.items() if len(own) > 1 and word != NEGATION}
        unusual = (wording for wording in sayings if wording.unusual and not wording.literal)
        self._guesses = {w.words for w in unusual if not any(akin(w.words, key) for key in w.values)}

    def readings(self, sentence: Sentence) -> list[Reading]:
        compared = self._relations.read(sentence)
        worded = self._wordings.read(sentence, self._splitter.runs(sentence, {r.start for r in compared}))
        return compared + [self._relations.without_anchor(sentence, reading) for reading in worded]

    def said(self, sentence: Sentence, readings: Sequence[Reading]) -> set[int]:
        """The facts that a reader would be sure of.

        A word that serves several fields ("high") says none without a cue, and one that only hints at a
        value ("sushi") does not say it.
        """
        mentions = [
            (at, n, sentence.written(at, at + 1).lower())
            for at, slot in sentence.template.slots()
            for n in sentence.fills[at]
            if not slot.derive
        ]
        mentions += [(r.start, r.about, " ".join(r.words)) for r in readings if r.says]
        return {
            n
            for at, n, words in mentions
            if (" " in words or words not in self._guesses)
            and (words not in self._vague or _is_cued(at, n, readings))
        }


def _is_cued(at: int, fact: int, readings: Sequence[Reading]) -> bool:
    return any(
        r.about == fact and r.start != at and r.start - CUE_REACH <= at < r.end + CUE_REACH for r in readings
    )
