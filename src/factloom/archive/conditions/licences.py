"""Have the learner explain each word for the field that it serves, and write that down as its licence."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache

import numpy as np

from factloom.archive.conditions.candidates import Candidate, Hedge, Tests, fields_of
from factloom.archive.conditions.cycles import changes_of
from factloom.archive.conditions.doubt import TOO_FEW, Usage
from factloom.archive.conditions.genders import gendered_licences
from factloom.archive.conditions.learner import ConditionLearner, Explanation
from factloom.archive.conditions.mentions import Gatherer, Neighbour
from factloom.archive.conditions.offering import Offerer
from factloom.archive.conditions.rivals import Decider
from factloom.archive.conditions.senses import with_senses
from factloom.archive.conditions.sites import FeatureTable, WordSite
from factloom.archive.conditions.splits import Mask, Places
from factloom.archive.conditions.survey import Column
from factloom.archive.conditions.units import with_units_meeting
from factloom.core.conditions import (
    Call,
    Compare,
    Condition,
    Constant,
    Indexed,
    OneOf,
    briefly,
    write_conditions,
)
from factloom.core.conditions.features import ties_in
from factloom.core.conditions.scope import beside
from factloom.core.facts import Link
from factloom.core.sides import Sides
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.languages.stems import akin, names_field
from factloom.model.lexicon import ANY_FIGURE, LEADING, TRAILING, Licence
from factloom.proof.sentences import Document
from factloom.proof.values.matches import spread

# A field describes the same item as another if it stands beside this share of the other's mentions.
_FELLOW = 0.05
# So many rows are enough to tell which fields go together.
_SAMPLE = 200
# A value of no more letters than these resembles many a word.
_SHORT = 4
_BY_CHANCE = 0.1


class LicenceLearner:
    def __init__(
        self,
        documents: Sequence[Document],
        columns: Mapping[str, Column],
        sides: Sides,
        language: Language,
        table: FeatureTable,
    ) -> None:
        self._columns, self._sides, self._language, self._grammar = columns, sides, language, language.grammar
        gatherer = Gatherer(documents, sides, language, table)
        self._mentions, self._table = gatherer.mentions, table
        self._words = sum(
            len(u.sites) > TOO_FEW for own in self._mentions.values() for u in own.words.values()
        )
        self._outcomes = {name for name in columns if phrase_book(language.code).names_a("outcome", name)}
        self._flags = [name for name, one in columns.items() if len(one.values) == 2 and not one.spelled]
        rows = [document[0].example.facts for document in spread(documents, _SAMPLE)]
        self._offerer = Offerer(columns, rows, gatherer.shown_together, sides, language)

    def comparing(self) -> list[Licence]:
        """The words that their own figure is proven to decide, which can then say no other field's value."""
        numeric = {name for name, column in self._columns.items() if column.ordered} | {LEADING}
        fields = sorted(numeric & self._mentions.keys())
        found = (one for field in fields for one in self._of_field(field, only_own=True) if one.compares)
        values = [key for column in self._columns.values() if column.worded for key in column.values]
        return [one for one in found if not any(len(key) > _SHORT and akin(one.word, key) for key in values)]

    def learn(self) -> list[Licence]:
        found = [licence for field in sorted(self._mentions) for licence in self._of_field(field)]
        units = self._language.contact.measures | phrase_book(self._language.code).symbols
        found = [
            *with_senses(
                with_units_meeting(found, units), self._mentions, self._grammar.rises | self._grammar.falls
            )
        ]
        return [*found, *gendered_licences(self._mentions[""], self._columns, self._language, self._table)]

    def _of_field(self, field: str, only_own: bool = False) -> Iterator[Licence]:
        mentions, grammar = self._mentions[field], self._grammar
        rows = {w: len({id(mentions.sites[n].facts) for n in own.sites}) for w, own in mentions.words.items()}
        apart = grammar.gendered | grammar.pronouns | grammar.possessives
        apart |= grammar.function_words if only_own else frozenset()
        words = sorted({word for word, n in rows.items() if n > 1} - apart)
        if not words:
            return
        fellows = _fellows(mentions.sites)
        own = self._subject(field, fellows)
        offered = (c for c in self._candidates(field, fellows) if not only_own or own & {*fields_of(c)})
        learner = ConditionLearner(mentions.sites, list(offered), own, self._table, max(1, self._words))
        writers = self._writers(mentions.sites)
        turned, printed = np.array(mentions.turned), np.array(mentions.printed)

        @cache
        def deciding(place: Neighbour) -> list[Decider]:
            return learner.deciding(rivals) if (rivals := mentions.rivals(place))[1:] else []

        for word in words:
            sided = turned.any() or field in self._sides.twins
            ways = set(turned[mentions.uses(word)].tolist()) if sided else {False, True}
            # "Minutes" needs a figure, so it was not passed over where a text has "half an hour".
            possible = printed | (field in (LEADING, TRAILING) or not printed[mentions.uses(word)].all())
            possible &= np.isin(turned, list(ways))
            theirs = _by_its_writers(mentions.uses(word), writers)
            usage = self._usage(word, field, own, possible & theirs)
            places = () if usage.small or not theirs.all() else mentions.words[word].places
            deciders = [*dict.fromkeys(d for p in places for d in deciding(p))]
            found = learner.explain(usage, deciders, doubt=not (only_own or usage.relating))
            if found and usage.relating and not mentions.has_opposite(word, found.where, grammar.small_words):
                continue  # It only goes with the phrase that it leads.
            if found and not (usage.compares or sided):
                found = _unrefuted(found, mentions.elsewhere(word))
            if found and word.startswith(ANY_FIGURE):
                found = self._of_slot(found, word, field)
            if found and (
                found.when or found.like or not (word in grammar.function_words or word[0] == ANY_FIGURE)
            ):
                when = briefly(_untied(found.when))
                texts = map(write_conditions, (when, briefly(_untied(found.like), when)))
                side = "" if len(ways) == 2 else "second" if True in ways else "first"
                # One writer's habit is not the archive's.
                counts = (rows[word], len(mentions.sites), round(found.rate * float(theirs.mean()), 3))
                usual = "" if found.proven or usage.small else mentions.usual_instead(word, found.where)
                tests = next(texts), next(texts)
                sites = 0 if found.open is None else int(found.open.sum())
                yield Licence(word, field, *counts, *tests, found.proven, found.own, side, usual, sites)

    def _writers(self, sites: Sequence[WordSite]) -> Places:
        """A number for the writer of each site, as far as a field tells that."""
        hands = (column for column in self._columns.values() if column.hand)
        hand = min(hands, key=lambda column: len(column.values), default=None)
        if hand is None:
            return np.zeros(len(sites), int)
        keys = [next((f.key for f in site.facts.by_field.get(hand.field, ())), "") for site in sites]
        return np.unique(keys, return_inverse=True)[1]

    def _subject(self, field: str, fellows: Sequence[str]) -> set[str]:
        """The fields that wording for this one is about."""
        own = {field, *self._mentions[field].others}
        own.update(self._offerer.standing if field in self._sides.twins else ())
        if field in (LEADING, TRAILING):
            own.update(name for name in fellows if self._columns[name].spelled >= 0.5)
        elif (column := self._columns.get(field)) and column.link is Link.ITEM and not column.ordered:
            # A word beside an item's name may be about any of its figures.
            own.update(fellows)
        # Where items count for one side or the other, any of their wording may tell how the sides stand.
        own.update(self._offerer.tallied.intersection(fellows))
        return own

    def _candidates(self, field: str, fellows: Sequence[str]) -> Iterator[Candidate]:
        yield from self._offerer.offer(field, fellows)
        roundings = Counter(site.rounding for site in self._mentions[field].sites if site.rounding)
        yield from (Hedge(rounding) for rounding, _ in roundings.most_common(1))
        # How a value of a series may follow the one before: round a circle, or by known steps.
        for column in map(self._columns.__getitem__, fellows):
            if column.link is Link.SERIES and column.closed and not column.ordered:
                mentions = self._mentions[LEADING]
                words = sorted(mentions.words.keys() - self._grammar.function_words)
                uses = {word: [mentions.sites[n] for n in mentions.words[word].sites] for word in words}
                yield from (Tests((change,)) for change in changes_of(column.field, mentions.sites, uses))

    def _usage(self, word: str, field: str, own: set[str], among: Mask) -> Usage:
        mentions, grammar = self._mentions[field], self._grammar
        seen, named = mentions.words[word], own if field in (LEADING, TRAILING) else (field,)
        changes = word.endswith(tuple(grammar.superlatives)) if mentions.ordinal else self._may_count(word)
        compares = any(word in known for known in (grammar.directions, grammar.rises, grammar.falls))
        # A field called `winner` has said who beat whom.
        told = compares and not self._outcomes.isdisjoint(seen.beside or ())
        compares &= not told
        mentioned = {*(seen.beside or ()), *(seen.named or ())}
        return Usage(
            mentions.uses(word),
            among,
            beside=(seen.beside or set())
            | (own if field in self._sides.twins else own & self._offerer.tallied),
            named=seen.named or (),
            small=word in grammar.function_words
            or (told and word in grammar.directions)
            or any(names_field(word, name) for name in named),
            counted=changes and 2 * seen.counted > len(seen.sites),
            hedging=2 * seen.hedging > len(seen.sites) and (word in grammar.loaded or not compares),
            compares=compares,
            direction=compares and word in grammar.directions,
            empty=word in grammar.function_words,
            relating=word in grammar.prepositions & grammar.function_words,
            label=word in grammar.measures | grammar.earlier | {"%"}
            or any(names_field(word, name) for name in mentioned),
            neutral=not compares and grammar.is_neutral(word),
            means=[
                name
                for name in self._flags
                if word in grammar.keeping or names_field(grammar.synonyms.get(word, word), name)
            ],
        )

    def _may_count(self, word: str) -> bool:
        """Where a rule tells plurals, only a noun that has one changes with its count."""
        language = self._language
        has_rule = language.plural("item") != "item"
        stems = (word[:-1], word[:-2], f"{word[:-3]}y", language.singular(word) or word)
        nouns = (stem != word and language.plural(stem) == word for stem in stems)
        return word.isalpha() and word not in self._grammar.small_words and (any(nouns) or not has_rule)

    def _of_slot(self, found: Explanation, word: str, field: str) -> Explanation:
        """A sign of money claims no order between figures, and a slot no degree."""
        twins = (c for c in found.when if field in self._sides.twins and len(c.fields) == 2)
        sided = [c for c in twins if self._sides.twin(c.fields[0]) == c.fields[1]]
        coded = [c for c in (*found.when, *found.like) if isinstance(c, OneOf) and word != ANY_FIGURE]
        kept = found.when if found.proven and not found.own else (*sided, *coded)
        return found._replace(like=(), when=(*kept, *(self._currency() if word != ANY_FIGURE else ())))

    def _currency(self) -> Iterator[Condition]:
        """Where every row names the same currency, nothing shows that the sign depends on it; yet it does."""
        from babel.numbers import is_currency

        for name, column in self._columns.items():
            if (
                len(column.values) == 1
                and column.link is Link.NONE
                and is_currency(min(column.values).upper())
            ):
                yield OneOf(name, tuple(column.values))


def _by_its_writers(uses: Places, writers: Places) -> Mask:
    """The sites of the writers who have a word, if chance cannot explain that the others lack it.

    Only those show what it depends on. Against all, it would seem to go with the size of their branch.
    """
    own = np.unique(writers[uses])
    theirs = np.isin(writers, own)
    return theirs | bool(theirs.mean() ** (len(uses) - len(own)) > _BY_CHANCE)


def _unrefuted(found: Explanation, rows: Sequence[Indexed]) -> Explanation:
    """Without the unproven tests that the same wording fails, where it was put down to another field."""

    def kept(tests: tuple[Condition, ...]) -> tuple[Condition, ...]:
        return tuple(test for test in tests if all(test.holds(facts) for facts in rows if _has(facts, test)))

    return found._replace(when=found.when if found.proven else kept(found.when), like=kept(found.like))


def _has(facts: Indexed, test: Condition) -> bool:
    return all(any(not fact.entities for fact in facts.by_field.get(field, ())) for field in test.fields)


def _untied(conditions: Sequence[Condition]) -> Iterator[Condition]:
    """A word for a place near the top of a list is false of an item that shares that place."""
    for condition in conditions:
        yield condition
        feature = condition.left if isinstance(condition, Compare) else getattr(condition, "feature", None)
        open_ended = isinstance(condition, Compare) and condition.sign == ">="
        if isinstance(feature, Call) and feature.name == "rank" and not open_ended:
            yield Compare(ties_in(feature.arguments[0]), "=", Constant(Decimal()))


def _fellows(sites: Sequence[WordSite]) -> list[str]:
    sample = spread(sites, _SAMPLE)
    counts = Counter(
        field
        for facts, about, _ in sample
        if about and about.entities
        for field in facts.by_field
        if any(fact.entities[:1] == about.entities[:1] for fact in beside(field, facts, about))
    )
    return sorted(field for field, count in counts.items() if count >= _FELLOW * len(sample))
