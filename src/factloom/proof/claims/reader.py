"""Read new texts with what a saved model has learned of wording."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from factloom.core.sides import Sides
from factloom.languages import Language
from factloom.languages.stems import akin
from factloom.model.lexicon import WORDINGS, Licence, Wording, read_licences
from factloom.model.parts import Parts
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.claims.named import NameReader
from factloom.proof.claims.readings import Reading, marked
from factloom.proof.claims.units import NEGATION, Splitter
from factloom.proof.claims.wording_reader import CUE_REACH, WordingReader
from factloom.proof.sentences import Sentence

# A word is vague unless this share of the wording that it opens is for one field.
_LOYAL = 0.9


class FirstReader:
    """Reads what no phrase for a value may take: names of fields, and words that compare figures."""

    def __init__(
        self, wordings: Sequence[Wording], licences: Sequence[Licence], sides: Sides, language: Language
    ) -> None:
        self.named = NameReader(wordings, language.grammar).read
        self._comparing = LicenceReader(licences, sides, language) if licences else None

    def taken(self, sentence: Sentence) -> set[int]:
        compared = (found.at for found in self._comparing.find(sentence)) if self._comparing else ()
        return {
            *compared,
            *(n for reading in self.named(sentence) for n in range(reading.start, reading.end)),
        }


class ClaimReader:
    def __init__(self, parts: Parts) -> None:
        store, grammar = parts.store, parts.language.grammar
        wordings = store.read(WORDINGS, Wording)
        self._splitter = Splitter(grammar, (), {word for w in wordings for word in w.words.split()})
        self._wordings = WordingReader([w for w in wordings if w.kind not in ("name", "grade")], grammar)
        licences, sides = read_licences(store), parts.profile.sides
        self._licences = LicenceReader(licences, sides, parts.language)
        comparing = [one for one in licences if one.compares and one.word not in grammar.function_words]
        self._first = FirstReader(wordings, comparing, sides, parts.language)
        sayings = [wording for wording in wordings if wording.kind == "says"]
        fields: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for wording in sayings:
            fields[wording.words.split()[0]][wording.field] += wording.count
        self._vague = {w for w, own in fields.items() if max(own.values()) < _LOYAL * own.total()} - {
            NEGATION
        }
        unusual = (wording for wording in sayings if wording.unusual and not wording.literal)
        self._guesses = {w.words for w in unusual if not any(akin(w.words, key) for key in w.values)}

    def readings(self, sentence: Sentence) -> list[Reading]:
        worded = self.worded(sentence)
        taken = {n for reading in worded if reading.conditions for n in range(reading.start, reading.end)}
        licensed = self._licences.read(marked(sentence, worded), narrowly=False)
        return worded + [reading for reading in licensed if reading.start not in taken]

    def worded(self, sentence: Sentence) -> list[Reading]:
        """The phrases that speak of a field or of one of its values."""
        runs = self._splitter.runs(sentence, self._first.taken(sentence))
        return [*self._first.named(sentence), *self._wordings.read(sentence, runs)]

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
