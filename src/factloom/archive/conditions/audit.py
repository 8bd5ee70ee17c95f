"""Read the archive with a new lexicon, and withdraw what the reading shows to be mistaken.

Counts of rows cannot tell wording that says a fact from wording that goes with it: fog goes with an
overcast sky, but the text still has to call the sky cloudy. Nor can they tell whether a cue is
really about its field. Where the wording stands in its texts tells both.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from factloom.core.values import NO, YES
from factloom.languages.stems import akin
from factloom.model.lexicon import Side, Wording
from factloom.proof.claims import readings
from factloom.proof.claims.readings import Reading
from factloom.proof.sentences import Document

_MOSTLY, _OFTEN = 0.6, 0.2
# Texts that give a value in fewer of its rows than this do not say it by wording.
_SELDOM_SAID = 0.35


def audited(wordings: Sequence[Wording], read: Iterable[tuple[Document, list[Reading]]]) -> list[Wording]:
    audit = _Audit(wordings)
    for document, found in read:
        audit.add(document, found)
    return [revised for wording in wordings if (revised := audit.revised(wording))]


class _Audit:
    def __init__(self, wordings: Sequence[Wording]) -> None:
        self._counts = {wording.words: wording.count for wording in wordings}
        sayings = [wording for wording in wordings if wording.kind == "says" and not wording.literal]
        sides: Counter[tuple[str, Side]] = Counter()
        for wording in sayings:
            sides[wording.field, wording.side] += wording.count
        # For each field, the side of an item's slots on which texts mostly say it; and the values said there.
        self._side = {field: side for (field, side), _ in reversed(sides.most_common())}
        self._covered = {(w.field, key) for w in sayings if w.side == self._side[w.field] for key in w.values}
        self._unclear = {wording.words for wording in wordings if wording.kind == "unclear"}
        self._slots: Counter[str] = Counter()
        self._beside: Counter[tuple[str, str]] = Counter()
        self._uses: Counter[str] = Counter()
        self._valueless: Counter[str] = Counter()
        self._redundant: Counter[str] = Counter()
        self._held: Counter[tuple[str, str | None]] = Counter()
        self._said: Counter[tuple[str, str | None]] = Counter()

    def add(self, document: Document, found: list[Reading]) -> None:
        printed = {n for sentence in document for n in sentence.said}
        # A name such as "Isla Vase" has said the type too.
        facts = document[0].example.facts
        names = [f" {facts[n].key} " for n in printed]
        printed |= {
            n
            for n, fact in enumerate(facts)
            if any(f" {fact.key} " in name for name in names if name != f" {fact.key} ")
        }
        strongest: Counter[int] = Counter()
        for reading in (reading for reading in found if reading.says):
            strongest[reading.about] = max(strongest[reading.about], self._strength(reading))
        for reading in found:
            self._uses.update(reading.words)
            if reading.fault == readings.VALUELESS:
                self._valueless.update(reading.words)
            elif reading.about in printed or strongest[reading.about] > self._strength(reading):
                self._redundant.update(reading.words)
        for sentence in document:
            fields = {slot.field for _, slot in sentence.template.slots()}
            words = self._unclear.intersection(sentence.template.terms) if fields else ()
            self._slots.update(fields)
            self._beside.update((word, field) for word in words for field in fields)
        for n, fact in enumerate(document[0].example.facts):
            for key in (fact.key, None):
                self._held[fact.field, key] += 1
                self._said[fact.field, key] += n in printed or n in strongest

    def revised(self, wording: Wording) -> Wording | None:
        words, uses = wording.words, self._uses[wording.words]
        if wording.kind == "cue":
            strays = self._valueless[words] > _OFTEN * uses and not akin(words, wording.field)
            return None if strays else wording
        if wording.kind == "unclear":
            # A word that a field's slots never go without is their label, whatever else it goes with.
            label = sum(n for f, n in self._slots.items() if n >= 10 and self._beside[words, f] >= 0.9 * n)
            return None if label >= max(1, 0.5 * uses) else wording
        if wording.kind != "says" or wording.literal:
            return wording
        held, said = (sum(n[wording.field, key] for key in wording.values) for n in (self._held, self._said))
        kin = any(akin(words, name) for name in (wording.field, *wording.values))
        covered = all((wording.field, key) in self._covered for key in wording.values)
        if not kin and covered and wording.side != self._side[wording.field]:
            # "By evening" gives the time of its item, and "gradually" only has to suit it.
            return None
        # A field that texts seldom say may still have one value that they nearly always do.
        habit = said >= max(8, 0.8 * held) or wording.values in ((YES,), (NO,))
        field_held, field_said = (n[wording.field, None] for n in (self._held, self._said))
        seldom = said < _SELDOM_SAID * held or (field_said < _SELDOM_SAID * field_held and not habit)
        if not kin and (self._redundant[words] > _MOSTLY * uses or seldom):
            return Wording(words, "neutral", wording.count)
        return wording

    def _strength(self, reading: Reading) -> int:
        return max((self._counts[words] for words in reading.words), default=0)
