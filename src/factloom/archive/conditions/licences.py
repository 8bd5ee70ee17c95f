"""Gather where each word serves each field, and have the learner explain it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache

import numpy as np
from msgspec.structs import replace

from factloom.archive.attribution import Attribution
from factloom.archive.conditions.candidates import Candidate, Choice, Offerer, Tests, fields_of
from factloom.archive.conditions.cycles import changes_of
from factloom.archive.conditions.learner import ConditionLearner, Explanation, Site, Usage
from factloom.archive.conditions.survey import Column
from factloom.archive.sides import Turner
from factloom.core.conditions import (
    Call,
    Compare,
    Condition,
    Constant,
    Indexed,
    OneOf,
    Term,
    write_conditions,
)
from factloom.core.conditions.scope import beside
from factloom.core.facts import Link
from factloom.core.sides import Sides
from factloom.languages import Language
from factloom.model.lexicon import ANY_FIGURE, LEADING, TRAILING, Licence
from factloom.proof.claims.anchors import Anchor, anchors_of
from factloom.proof.claims.licence_reader import field_served, wording_places
from factloom.proof.claims.stems import names_field
from factloom.proof.sentences import Document, Example, Sentence
from factloom.proof.values.matches import spread
from factloom.spelling.formats import parse_format

# A field describes the same item as another if it stands beside this share of the other's mentions.
_FELLOW = 0.05
_SAMPLE = 200
# A field with more values than this is a name, and no name decides a gender.
_MOST_GENDERS = 12


class _Mentions:
    """The sites of one field, and the words at each. `counted` are those right after its figure."""

    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.turned: list[bool] = []
        self.uses: dict[str, dict[int, None]] = defaultdict(dict)
        self.counted: Counter[str] = Counter()
        self.others: set[str] = set()
        self.company: dict[str, set[str]] = {}
        self.ordinal = False

    def add(self, site: Site, turned: bool) -> int:
        self.sites.append(site)
        self.turned.append(turned)
        return len(self.sites) - 1


class LicenceLearner:
    def __init__(
        self, documents: Sequence[Document], columns: Mapping[str, Column], sides: Sides, language: Language
    ) -> None:
        self._trailing = _trailing_words(documents)
        self._columns, self._sides, self._language, self._grammar = columns, sides, language, language.grammar
        self._mentions: dict[str, _Mentions] = defaultdict(_Mentions)
        self._company: Counter[tuple[str, str]] = Counter()
        self._steps: dict[str, set[Decimal]] = defaultdict(set)
        self._indexed = cache(Indexed.of)
        turner = Turner(sides)
        facing = [[turner.facing_first(sentence) for sentence in document] for document in documents]
        self._attribution = Attribution((s for document in facing for s in document), self._grammar)
        for document, own in zip(documents, facing, strict=True):
            row = self._mentions[""].add(Site(self._row(document[0].example), None), False)
            for written, sentence in zip(document, own, strict=True):
                self._gather(sentence, row, sentence is not written)
        self._offerer = Offerer(
            columns,
            [d[0].example.facts for d in spread(documents, _SAMPLE)],
            self._company,
            self._steps,
            sides,
            language,
        )
        self._known: dict[Candidate, dict[object, object]] = {}

    def comparing(self) -> list[Licence]:
        """The words that their own figure is proven to decide, which can then say no other field's value."""
        numeric = {name for name, column in self._columns.items() if column.ordered} | {LEADING}
        found = (
            licence
            for field in sorted(numeric & self._mentions.keys())
            for licence in self._of_field(field, only_own=True)
        )
        return [one for one in found if one.own and one.word not in self._grammar.function_words]

    def learn(self) -> list[Licence]:
        found = [licence for field in sorted(self._mentions) for licence in self._of_field(field)]
        return [*found, *self._gendered()]

    def _row(self, example: Example) -> Indexed:
        return self._indexed(example.facts)

    def _gather(self, sentence: Sentence, row: int, turned: bool) -> None:
        anchors, facts = anchors_of(sentence), self._row(sentence.example)
        places: dict[tuple[str, object], int] = {}
        for anchor in anchors:
            for field in {field_served(anchor, anchor.start), field_served(anchor, anchor.end)}:
                if (key := (field, _item(anchor, facts))) not in places:
                    places[key] = self._mentions[field].add(
                        Site(facts, facts[anchor.fact] if anchor.fact >= 0 else None), turned
                    )
        fields = {anchor.field for anchor in anchors}
        for _, slot in sentence.template.slots():
            fields.update(slot.others)
            self._mentions[slot.field].others.update(slot.others)
            self._mentions[slot.field].ordinal |= parse_format(slot.format).ordinal
            self._steps[slot.field].update(filter(None, [parse_format(slot.format).nearest]))
        self._company.update((one, other) for one in fields for other in fields)
        rate = self._attribution.rate
        for at, word, near in wording_places(sentence, anchors, self._sides, self._grammar):
            own_side = TRAILING if word in self._trailing else LEADING
            near = [n for n in near if field_served(n[0], at) == own_side] or near
            weights = [(weight * (rate(word, one.field) + 1e-6), one) for one, weight in near if one]
            served = max(weights)[1] if weights else None
            field = field_served(served, at)
            if field in (LEADING, TRAILING) and field != own_side:
                continue
            mentions = self._mentions[field]
            mentions.uses[word][places[field, _item(served, facts)] if served else row] = None
            mentions.company[word] = mentions.company.get(word, fields) & fields
            mentions.counted[word] += bool(served and served.figure and 0 <= at - served.end <= 1)

    def _of_field(self, field: str, only_own: bool = False) -> Iterator[Licence]:
        mentions = self._mentions[field]
        rows = {
            word: len({id(mentions.sites[n].facts) for n in uses}) for word, uses in mentions.uses.items()
        }
        apart = self._grammar.gendered | (self._grammar.prepositions & self._grammar.function_words)
        words = sorted(word for word, n in rows.items() if n > 1 and word not in apart)
        if not words:
            return
        fellows = _fellows(mentions.sites)
        own = {field, *mentions.others, *(self._offerer.standing if field in self._sides.twins else ())}
        if field in (LEADING, TRAILING):
            own.update(name for name in fellows if self._columns[name].spelled >= 0.5)
        elif (column := self._columns.get(field)) and column.link is Link.ITEM and not column.ordered:
            # A word beside an item's name may be about any of its figures.
            own.update(fellows)
        candidates = [*self._offerer.offer(field, fellows), *self._changes(fellows)]
        candidates = [c for c in candidates if not (only_own and own.isdisjoint(fields_of(c)))]
        learner = ConditionLearner(mentions.sites, candidates, own, self._known)
        named = own if field in (LEADING, TRAILING) else (field,)
        turned = np.array(mentions.turned)
        for word in words:
            uses = np.fromiter(mentions.uses[word], int)
            ways = set(turned[uses]) if turned.any() or field in self._sides.twins else {False, True}
            among = np.isin(turned, list(ways))
            small = word in self._grammar.function_words or any(names_field(word, name) for name in named)
            changes = (
                word.endswith(tuple(self._grammar.superlatives))
                if mentions.ordinal
                else self._may_count(word)
            )
            counted = 2 * mentions.counted[word] > len(uses) and changes
            company = mentions.company[word] | (own if field in self._sides.twins else set())
            found = learner.explain(
                Usage(uses, among, company, small, counted, word in self._grammar.directions)
            )
            side = "" if len(ways) == 2 else "second" if True in ways else "first"
            if word.startswith(ANY_FIGURE):
                # A sign of money claims no order between figures, and a slot no degree.
                sided = [c for c in found.when if field in self._sides.twins and len(c.fields) == 2]
                when = (*(found.when if found.proven and not found.own else sided), *self._currency(word))
                found = found._replace(like=(), when=when)
            if (
                found.when
                or found.like
                or not (word in self._grammar.function_words or word[0] == ANY_FIGURE)
            ):
                yield replace(_licence(word, field, rows[word], len(mentions.sites), found), side=side)

    def _may_count(self, word: str) -> bool:
        """Where a rule tells plurals, only a noun that has one changes with its count."""
        language = self._language
        has_rule = language.plural("item") != "item"
        nouns = (language.plural(stem) == word for stem in (word[:-1], word[:-2], f"{word[:-3]}y"))
        return word.isalpha() and word not in self._grammar.small_words and (any(nouns) or not has_rule)

    def _changes(self, fields: Sequence[str]) -> Iterator[Candidate]:
        """How a value of a series may follow the one before: round a circle, or by known steps."""
        own = [self._columns[field] for field in fields if self._columns[field].link is Link.SERIES]
        for column in (column for column in own if column.closed and not column.ordered):
            mentions = self._mentions[LEADING]
            words = sorted(mentions.uses.keys() - self._grammar.function_words)
            uses = {word: [mentions.sites[n] for n in mentions.uses[word]] for word in words}
            yield from (Tests((change,)) for change in changes_of(column.field, mentions.sites, uses))

    def _currency(self, word: str) -> Iterator[Condition]:
        """Where every row names the same currency, nothing shows that the sign depends on it; yet it does."""
        from babel.numbers import is_currency

        for column in self._columns.values() if word != ANY_FIGURE else ():
            if (
                len(column.values) == 1
                and column.link is Link.NONE
                and is_currency(min(column.values).upper())
            ):
                yield OneOf(column.field, tuple(column.values))

    def _gendered(self) -> Iterator[Licence]:
        """Only a field that texts do not spell, or that holds titles, decides a gender."""
        mentions, gendered = self._mentions[""], self._grammar.gendered
        titles = {
            name: {key for key in c.values if key.rstrip(".") in gendered}
            for name, c in self._columns.items()
        }
        deciding = [
            Choice(Term(name), "none")
            for name, c in self._columns.items()
            if c.closed and c.link is Link.NONE and len(c.values) <= _MOST_GENDERS
            if c.spelled < 0.5 or titles[name]
        ]
        learner = ConditionLearner(mentions.sites, deciding, (), self._known)
        found = {
            word: learner.explain(Usage(np.fromiter(mentions.uses[word], int), learner.everywhere))
            for word in sorted(mentions.uses.keys() & gendered)
        }
        tests = {
            word: one.when[0] for word, one in found.items() if one.when and isinstance(one.when[0], OneOf)
        }
        # A value that goes with "he" and with "she" decides neither; nor does "Dr." among "Mr." and "Ms.".
        keys = [{*test.values} for test in tests.values()]
        shared = {key for a in keys for b in keys if a - b and b - a for key in a & b}
        for word, test in tests.items():
            if values := sorted({*test.values} & (titles[test.field] or {*test.values}) - shared):
                own = found[word]._replace(when=(OneOf(test.field, tuple(values)),), rate=1.0)
                yield _licence(word, "", len(mentions.uses[word]), len(mentions.sites), own)


def _item(anchor: Anchor, facts: Indexed) -> object:
    """One site is one mention, or one item of a series."""
    return facts[anchor.fact].entities if facts[anchor.fact].link is Link.SERIES else anchor


def _trailing_words(documents: Sequence[Document]) -> set[str]:
    """A word that trails its item is at times the last of its sentence, and one that leads never is."""
    last: Counter[tuple[str, bool]] = Counter()
    for template in (sentence.template for document in documents for sentence in document):
        if ends := [at for at, slot in template.slots() if slot.field.endswith(Link.SERIES.value)]:
            last.update((term, at > ends[-1]) for at, term in enumerate(template.terms))
    return {word for word, _ in last if last[word, True] > 0.1 * last[word, False]}


def _licence(word: str, field: str, rows: int, sites: int, found: Explanation) -> Licence:
    when, like = (write_conditions(_untied(own)) for own in (found.when, found.like))
    return Licence(word, field, rows, sites, round(found.rate, 3), when, like, found.proven, found.own)


def _untied(conditions: Sequence[Condition]) -> list[Condition]:
    """A word for a place near the top of a list is false of an item that shares that place."""
    found = list(conditions)
    for condition in conditions:
        feature = condition.left if isinstance(condition, Compare) else getattr(condition, "feature", None)
        open_ended = isinstance(condition, Compare) and condition.sign == ">="
        if isinstance(feature, Call) and feature.name == "rank" and not open_ended:
            found.append(Compare(Call("ties", (Term(feature.fields[0]),)), "=", Constant(Decimal())))
    return list(dict.fromkeys(found))


def _fellows(sites: Sequence[Site]) -> list[str]:
    sample = spread(sites, _SAMPLE)
    counts = Counter(
        field
        for facts, about in sample
        if about and about.entities
        for field in facts.by_field
        if any(fact.entities[:1] == about.entities[:1] for fact in beside(field, facts, about))
    )
    return sorted(field for field, count in counts.items() if count >= _FELLOW * len(sample))
