"""Gather where each word of an archive serves each field."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

import numpy as np

from factloom.archive.attribution import Attribution
from factloom.archive.conditions.evidence import PURE
from factloom.archive.conditions.sites import FeatureTable, WordSite
from factloom.archive.conditions.splits import Mask, Places
from factloom.archive.sides import Turner
from factloom.core.conditions import Indexed
from factloom.core.facts import Link
from factloom.core.sides import Sides
from factloom.core.values import as_moment
from factloom.languages import Language
from factloom.languages.stems import names_field
from factloom.model.lexicon import LEADING, TRAILING
from factloom.proof.claims.anchors import Anchor, anchors_of
from factloom.proof.claims.hedges import rounding_of
from factloom.proof.claims.licence_reader import field_served, wording_places
from factloom.proof.sentences import Document, Sentence
from factloom.spelling.formats import format_of

# A word trails its item if it ends a sentence this often for each time that it does not.
_TRAILS = 0.1
# How many tokens from its figure a hedge may stand: "just short of".
_HEDGE_REACH = 3
# Where one word has this share of a place, another that is so many times rarer may be a slip for it. No count
# can tell a rare synonym from a rare opposite: "below" sea level, where the row says above.
_NEARLY_ALWAYS, _FAR_COMMONER = 0.75, 20
# So many further uses of a word are enough to refute what its own have in common.
_LENT = 20

# A term, and whether it stands just before (-1) or just after (1) a word.
Neighbour = tuple[int, str]


class WordUses:
    """`beside` are the fields in all its sentences, and `named` those that all of them name but do not give.

    `counted` uses follow a figure; `hedging` ones lead it.
    """

    def __init__(self) -> None:
        self.sites: dict[int, None] = {}
        self.neighbours: Counter[Neighbour] = Counter()
        self.beside: set[str] | None = None
        self.named: set[str] | None = None
        self.counted = self.hedging = 0

    @property
    def places(self) -> Iterator[Neighbour]:
        """Its usual neighbour on each side. Its rivals are the words that stand there in other sentences."""
        for side in (-1, 1):
            yield max((one for one in self.neighbours if one[0] == side), key=self.neighbours.__getitem__)


class FieldMentions:
    """The sites of one field, and the words at each. `others` are computed together with the field."""

    def __init__(self) -> None:
        self.sites: list[WordSite] = []
        self.turned: list[bool] = []
        self.printed: list[bool] = []
        self.words: dict[str, WordUses] = defaultdict(WordUses)
        self.beside: dict[Neighbour, dict[int, str]] = defaultdict(dict)
        self.others: set[str] = set()
        self.ordinal = False
        self._usual: dict[Neighbour, tuple[str, int]] = {}
        # The rows in which a word stood between two others in this field's sentence, and served another.
        self.lent: dict[tuple[str, ...], list[Indexed]] = defaultdict(list)

    def add(self, site: WordSite, turned: bool, printed: bool = False) -> int:
        self.printed.append(printed)
        self.sites.append(site)
        self.turned.append(turned)
        return len(self.sites) - 1

    def uses(self, word: str) -> Places:
        return np.fromiter(self.words[word].sites, int)

    def elsewhere(self, word: str) -> list[Indexed]:
        """The rows of its further uses: those that are like its own, but were put down to another field."""
        (_, before), (_, after) = self.words[word].places
        return self.lent.get((before, word, after), [])

    def rivals(self, place: Neighbour) -> list[Places]:
        """The sites of each word that has this neighbour. A word seen once shows nothing."""
        sites: dict[str, list[int]] = defaultdict(list)
        for site, word in self.beside[place].items():
            sites[word].append(site)
        return [np.array(own) for own in sites.values() if own[1:]]

    def has_opposite(self, word: str, where: Mask, small: Container[str]) -> bool:
        """Whether another small word has its place, seen from either side, and keeps out of `where`.

        A small word that never goes without it is a part of it: "out of".
        """
        opposed = []
        for place in self.words[word].places:
            taken = self.beside[place]
            if place[1] not in small or {*taken.values()} != {word}:
                uses = Counter(other for other in taken.values() if other in small)
                outside = Counter(other for site, other in taken.items() if not where[site])
                opposed.append(any(outside[other] > max(1, PURE * n) for other, n in uses.items()))
        return bool(opposed) and all(opposed)

    def usual_instead(self, word: str, where: Mask) -> str:
        """The word that nearly always has this one's place, and often has it even `where` this is used."""
        seen = self.words[word]
        for place in seen.places:
            taken = self.beside[place]
            if place not in self._usual:
                self._usual[place] = Counter(taken.values()).most_common(1)[0]
            usual, count = self._usual[place]
            if count >= _NEARLY_ALWAYS * len(taken) and count >= _FAR_COMMONER * len(seen.sites):
                apart = 2 * len(seen.sites.keys() & self.words[usual].sites.keys()) < len(seen.sites)
                there = Counter(other for site, other in taken.items() if where[site])
                if apart and there[word] < PURE * (there[word] + there[usual]):
                    return usual
        return ""


class Gatherer:
    """`mentions[""]` has a site for each text. `shown_together` counts the sentences that show two fields."""

    def __init__(
        self, documents: Sequence[Document], sides: Sides, language: Language, table: FeatureTable
    ) -> None:
        self._sides, self._language, self._table = sides, language, table
        self._trailing, grammar = _trailing_words(documents), language.grammar
        self._comparing = grammar.rises | grammar.falls
        self._constant = _constant_words(documents) - self._comparing - grammar.small_words
        self.mentions: dict[str, FieldMentions] = defaultdict(FieldMentions)
        self.shown_together: Counter[tuple[str, str]] = Counter()
        turner = Turner(sides)
        facing = [[turner.facing_first(sentence) for sentence in document] for document in documents]
        self._rate = Attribution((s for document in facing for s in document), grammar).rate
        for document, own in zip(documents, facing, strict=True):
            row = self.mentions[""].add(WordSite(table.row(document[0].example.facts), None), False)
            for written, sentence in zip(document, own, strict=True):
                self._gather(sentence, row, sentence is not written)

    def _gather(self, sentence: Sentence, row: int, turned: bool) -> None:
        anchors, facts = anchors_of(sentence), self._table.row(sentence.example.facts)
        sites: dict[tuple[str, object], int] = {}
        for anchor in anchors:
            rounding = rounding_of(sentence.template.tokens[anchor.start], self._language)
            site = WordSite(facts, facts[anchor.fact] if anchor.fact >= 0 else None, rounding)
            for field in {field_served(anchor, anchor.start), field_served(anchor, anchor.end)}:
                if (key := (field, _item(anchor, facts))) not in sites:
                    sites[key] = self.mentions[field].add(site, turned, anchor.figure)
        fields, terms = {anchor.field for anchor in anchors}, ("", *sentence.template.terms, "")
        for _, slot in sentence.template.slots():
            fields.update(slot.others)
            self.mentions[slot.field].others.update(slot.others)
            self.mentions[slot.field].ordinal |= format_of(slot).ordinal
        self.shown_together.update((one, other) for one in fields for other in fields)
        # With no figure of its own, "missed the target" can only be about the figure that it names.
        words = () if any(a.figure and not as_moment(facts[a.fact].value) for a in anchors) else terms[1:-1]
        named = {f for f in facts.by_field if f not in fields and any(names_field(w, f) for w in words)}
        for at, word, served, field in self._served(sentence, anchors):
            mentions, n = self.mentions[field], sites[field, _item(served, facts)] if served else row
            uses = mentions.words[word]
            uses.sites[n] = None
            uses.beside = fields if uses.beside is None else uses.beside & fields
            uses.named = named if uses.named is None else uses.named & named
            for side in (-1, 1):
                place = side, terms[at + 1 + side]
                uses.neighbours[place] += 1
                mentions.beside[place][n] = word
            for other in fields - {field} if served and not facts[served.fact].entities else ():
                lent = self.mentions[other].lent[terms[at], word, terms[at + 2]]
                lent += [facts] * (len(lent) < _LENT)
            if served and served.figure:
                uses.counted += 0 <= at - served.end <= 1
                uses.hedging += 0 < served.start - at <= _HEDGE_REACH

    def _served(
        self, sentence: Sentence, anchors: list[Anchor]
    ) -> Iterator[tuple[int, str, Anchor | None, str]]:
        """Each word, with the anchor and the field that it most likely serves."""
        for at, word, near in wording_places(sentence, anchors, self._sides, self._language.grammar):
            own_side = TRAILING if word in self._trailing else LEADING
            if near[1:]:
                near = [n for n in near if field_served(n[0], at) == own_side] or near
                near = [n for n in near if n[0] and _counts(n[0], at, sentence.template.terms)] or near
            if word in self._comparing:
                near = [n for n in near if n[0] and n[0].figure] or near
            if word in self._constant and not any(
                field_served(a, at) in (LEADING, TRAILING) for a, _ in near
            ):
                # Were its uses shared out among the fields, each would see a biased sample.
                yield from ((at, word, anchor, field_served(anchor, at)) for anchor, _ in near)
                continue
            weights = [(weight * (self._rate(word, one.field) + 1e-6), one) for one, weight in near if one]
            served = max(weights)[1] if weights else None
            field = field_served(served, at)
            if field == own_side or field not in (LEADING, TRAILING):
                yield at, word, served, field


def _counts(anchor: Anchor, at: int, terms: Sequence[str]) -> bool:
    """Whether a word is the name of the figure that it is hyphened to: "{bedrooms}-bedroom"."""
    return anchor.figure and terms[anchor.end : at] == ("-",) and names_field(terms[at], anchor.field)


def _item(anchor: Anchor, facts: Indexed) -> object:
    """One site is one mention, or one item of a series."""
    fact = facts[anchor.fact]
    return fact.entities if fact.entities and fact.link is Link.SERIES else anchor


def _constant_words(documents: Sequence[Document]) -> set[str]:
    """The words that nearly every text has just once."""
    counts = (
        Counter(term for sentence in document for term in sentence.template.terms) for document in documents
    )
    once = Counter(term for own in counts for term, count in own.items() if count == 1)
    return {term for term, count in once.items() if count >= _NEARLY_ALWAYS * len(documents)}


def _trailing_words(documents: Sequence[Document]) -> set[str]:
    """A word that trails its item is at times the last of its sentence, and one that leads never is."""
    last: Counter[tuple[str, bool]] = Counter()
    for template in (sentence.template for document in documents for sentence in document):
        if ends := [at for at, slot in template.slots() if slot.field.endswith(Link.SERIES.value)]:
            last.update((term, at > ends[-1]) for at, term in enumerate(template.terms))
    return {word for word, _ in last if last[word, True] > _TRAILS * last[word, False]}
