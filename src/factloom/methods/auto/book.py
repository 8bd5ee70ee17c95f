"""The phrase book, indexed for search, with the probability of each phrase in its context.

The probability is interpolated (Witten-Bell) from the phrase before, to the field before, to the
joint alone. A large archive thus keeps to its own sentences, and a small one recombines.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from factloom.core.notation import write_template
from factloom.methods.auto.entry import Entry
from factloom.methods.auto.frontier import Frontier, Place, places
from factloom.methods.auto.records import CONJUNCT, GOES_ON, OPENS, TOPIC, Habits, Phrase, Shape, joint
from factloom.methods.auto.sorts import Sorter
from factloom.model.parts import Parts

# How many uses of a phrase it takes to believe that it suits some values better than others.
_DOUBT = 3.0
_FEW = 20
_BACK_OFF = 2.0
_FRONTIERS_KEPT, _LIFTS_KEPT = 20_000, 50_000
# For each nearer word that a reader might take a phrase to hang on.
_SKIP = -0.3
# An editor's sentence is as likely as a phrase with this share of the archive's sentence openings.
# It seldom opens a text: where it says what texts open with, `editing` puts it there.
_EDITED = {OPENS: 1e-6, GOES_ON: 0.2}


class Sequels(NamedTuple):
    """What came next in one context, by field, most often first.

    Each use there counts for `share` of the probability, and `rest` is left to a wider context.
    """

    phrases: dict[str, list[Entry]]
    share: float
    rest: float


class Chances(dict[Entry, tuple[float, Place] | None]):
    """The log probability and the place of each phrase at one point of a text, whatever the row.

    `lists` have the phrases for one field that are worth a try there, each list under its own label.
    """

    def __init__(
        self, book: "Book", before: str, context: str, joints: list[tuple[str, Place]], field: str
    ) -> None:
        self._book, self._before, self._context, self._joints = book, before, context, joints
        self._near, self._wide = book.sequels(before), book.sequels(context)
        lists = [(before, self._near.phrases.get(field)), (context, self._wide.phrases.get(field))]
        lists += [(name, book.phrases(name, field)) for name, _ in joints]
        self.lists = [(label, entries) for label, entries in lists if entries and joints]

    def __missing__(self, entry: Entry) -> tuple[float, Place] | None:
        """Stored only once it is known, since other threads read it."""
        record, near, wide = entry.record, self._near, self._wide
        found = None
        for name, place in self._joints:
            if name in record.joins and not (place.skips and record.shape.adjacent):
                chance = wide.rest * record.joins[name] / self._book.open_counts[name]
                chance = near.rest * (chance + wide.share * record.follows.get(self._context, 0))
                far = 0.0 if place.host.startswith(CONJUNCT) else _SKIP * place.skips
                found = math.log(chance + near.share * record.after.get(self._before, 0)) + far, place
                break
        self[entry] = found
        return found


class Book:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.habits = parts.store.read_one("habits", Habits)
        self.sorter = Sorter(self.habits.sorts)
        word_bits: dict[str, int] = {}
        self.open_counts = self.habits.joints
        records = parts.store.read("phrases", Phrase)
        self.entries = [
            Entry(line, record, parts, word_bits) for line, record in enumerate(records + self._edited())
        ]
        # Joint, then the first field said (or STOP), then the phrases.
        self._at: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        # By the phrase before, or the field before and its joint: each phrase that came next, counted.
        self._next: dict[str, list[tuple[int, Entry]]] = defaultdict(list)
        self.saying: dict[str, list[Entry]] = defaultdict(list)
        self._uses: Counter[str] = Counter()
        self._by_field: dict[str, list[Phrase]] = defaultdict(list)
        self._values: dict[str, dict[str, float]] = {}
        for entry in self.entries:
            self._index(entry)
        self.chances = lru_cache(_FRONTIERS_KEPT)(self._chances)
        self.joints = lru_cache(_FRONTIERS_KEPT)(self._joints)
        self.phrases, self.sequels = cache(self._phrases), lru_cache(_FRONTIERS_KEPT)(self._sequels)
        self.fit, self._priors = lru_cache(_LIFTS_KEPT)(self._fit), cache(self._priors_of)
        # Fits that hold for any row with the same values in the same places.
        self.fits: dict[Hashable, Any] = {}
        # For each list of phrases: the fields that its first ones read, and their fits by what those hold.
        self.shortlists: dict[Hashable, tuple[tuple[tuple[str, bool], ...], dict[Hashable, Any]]] = {}
        # The fields that have come back as a bare subject: "the pub".
        self.subjects = {
            e.key for e in self.entries if e.record.again and e.shape.subject and not e.shape.verb
        }
        self._total = self._uses.total() + 1

    def _edited(self) -> list[Phrase]:
        share = {name: part * self.open_counts[name] for name, part in _EDITED.items()}
        return [
            Phrase(write_template(template), 1, template.says, Shape(subject=TOPIC, end=True), share, ())
            for template in self.parts.edits.templates
            if template.says
        ]

    def _index(self, entry: Entry) -> None:
        record = entry.record
        for name in record.joins:
            self._at[name][entry.key].append(entry)
        for context, count in (*record.after.items(), *record.follows.items()):
            self._next[context].append((count, entry))
        for field in entry.fields:
            self._uses[field] += record.count
            self.saying[field].append(entry)
        for field in record.values:
            self._by_field[field].append(record)

    def _joints(self, frontier: Frontier, subject: str) -> dict[str, list[tuple[str, Place]]]:
        """For each field, the open joints at which some phrase says it, nearest first."""
        found: dict[str, list[tuple[str, Place]]] = {}
        for place in places(frontier):
            names = [joint(place.need, subject, place.host)]
            if subject and not place.need and not place.host:
                names.append(joint("", "", ""))
            for name in names:
                for field in self._at.get(name, ()):
                    found.setdefault(field, []).append((name, place))
        return found

    def _chances(
        self, before: str, last: str, need: str, subject: str, frontier: Frontier, field: str
    ) -> Chances:
        joints = self.joints(frontier, subject).get(field, [])
        return Chances(self, before, f"{last}|{need}|{subject}", joints, field)

    def _phrases(self, name: str, field: str) -> list[Entry]:
        """The phrases for a field at a joint, most used first."""
        return sorted(self._at[name][field], key=lambda entry: -entry.record.joins[name])

    def _sequels(self, context: str) -> Sequels:
        found = sorted(self._next.get(context, ()), key=lambda pair: -pair[0])
        phrases: dict[str, list[Entry]] = {}
        for _, entry in found:
            phrases.setdefault(entry.key, []).append(entry)
        unseen = _BACK_OFF * max(1, len(found))
        share = 1 / (sum(count for count, _ in found) + unseen)
        return Sequels(phrases, share, unseen * share)

    def surprise(self, field: str) -> float:
        """The cost of saying this field at all, which the search gives back so as not to put it off."""
        return math.log(self._total / (self._uses[field] + 1))

    def sayable(self, field: str) -> bool:
        return self._uses[field] > 0

    def _fit(self, entry: Entry, field: str, key: str | None) -> float:
        """The log of how much likelier the phrase is for this value than for any value of its field.

        For a value never seen, a phrase that suits all the known ones is best.
        """
        shares = self._shares(field)
        counts = entry.record.values.get(field, {})
        total, priors = self._priors(entry, field)

        def lift(key: str) -> float:
            return math.log((counts.get(key, 0) / shares[key] + _DOUBT * priors[key.isalpha()]) / total)

        if key in shares:
            return lift(key)
        return sum([share * lift(key) for key, share in shares.items()], 0.0) if len(shares) <= _FEW else 0.0

    def _priors_of(self, entry: Entry, field: str) -> tuple[float, list[float]]:
        """What suits "low" is likely to suit "high", and less likely to suit "3 of 5"."""
        shares, counts = self._shares(field), entry.record.values.get(field, {})
        total, priors = sum(counts.values()) + _DOUBT, [1.0, 1.0]
        for words in (False, True) if len(shares) <= _FEW else ():
            if len(kin := [other for other in shares if other.isalpha() == words]) > 1:
                alike = sum([counts.get(other, 0) for other in kin]) / sum([shares[other] for other in kin])
                priors[words] = (alike + _DOUBT) / total
        return total, priors

    def _shares(self, field: str) -> dict[str, float]:
        if field not in self._values:
            counts: Counter[str] = Counter()
            for record in self._by_field.get(field, ()):
                counts.update(record.values[field])
            total = counts.total()
            self._values[field] = {key: count / total for key, count in counts.items()}
        return self._values[field]
