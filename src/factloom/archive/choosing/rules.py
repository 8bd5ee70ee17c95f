"""Learn a rule for when a fact or an item is told.

A rule is a few conditions joined by `or`, found by the same learner as the conditions of words. Each is
added for the facts that it rightly picks, less those that it wrongly picks.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import chain
from math import log

import numpy as np

from factloom.archive.conditions.candidates import Scale, Tests, counts
from factloom.archive.conditions.evidence import one_evidence
from factloom.archive.conditions.learner import ConditionLearner
from factloom.archive.conditions.offering import Offerer
from factloom.archive.conditions.sites import FeatureTable, WordSite
from factloom.archive.conditions.splits import Mask, Split
from factloom.archive.subjects import loosely_said
from factloom.core.conditions import (
    Between,
    Call,
    Compare,
    Condition,
    Constant,
    Either,
    Indexed,
    OneOf,
    Term,
)
from factloom.core.facts import Link, list_of
from factloom.core.values import NO, as_number
from factloom.languages.stems import akin, are_twins
from factloom.model.records import Field, Profile
from factloom.proof.sentences import Document

# What is told this often is always told, and what is told this seldom where a rule fails is never.
_ALWAYS, MOSTLY, _NEVER = 0.8, 0.7, 0.1
_MOST_OPTIONS, _EXACT = 3, 0.98
_ZEROS, _EQUALS = 5, 3
# A sort of row is silent on a field if chance would make any so silent this seldom.
_BY_CHANCE = 0.001

Rule = tuple[tuple[Condition, ...], ...]


class FieldUses:
    """The facts of one field: whether each was said, and whether anything was of its item."""

    def __init__(self) -> None:
        self.sites: list[WordSite] = []
        self.said: list[bool] = []
        self.told: list[bool] = []


def gather(
    documents: Sequence[Document], fields: Mapping[str, Field], profile: Profile
) -> dict[str, FieldUses]:
    """The second side's facts count as the first's, in the row with its sides changed over."""
    gathered: dict[str, FieldUses] = defaultdict(FieldUses)
    sides = profile.sides
    for document in documents:
        facts = document[0].example.facts
        said = frozenset().union(*(sentence.said for sentence in document))
        told = {facts[n].entities for n in said}
        # No rule may silence a fact where the writers only spell it in their own way.
        said |= {n for n in loosely_said(document) if fields[facts[n].field].role == "usual"}
        own, turned = Indexed.of(facts), Indexed.of(sides.facts(facts) if sides.pairs else ())
        for n, fact in enumerate(facts):
            # A plain list counts once, and is said if any of it is.
            listed = fact.link is Link.NONE and fact.path.endswith("[0]")
            if listed or (fact.link in (Link.NONE, Link.ITEM) and not fact.path.endswith("]")):
                row = turned if fact.field in sides.second else own
                found = gathered[row[n].field]
                found.sites.append(WordSite(row, row[n]))
                found.said.append(any(facts[m].field == fact.field for m in said) if listed else n in said)
                found.told.append(fact.entities in told)
    return gathered


class RuleLearner:
    def __init__(self, gathered: Mapping[str, FieldUses], offerer: Offerer) -> None:
        self._gathered, self._offerer = gathered, offerer
        self._table = FeatureTable()
        self.items: dict[str, tuple[Condition, ...]] = {}

    def of_column(self, field: Field) -> tuple[tuple[Condition, ...], tuple[Condition, ...] | None]:
        """A field that is said by day and never by night. Without so sharp a rule, it keeps its role.

        The rule is for the silence, so that a row unlike any in the archive has its fact said.
        """
        said = np.array(self._gathered[field.name].said)
        if field.role == "usual" and (equal := self._silent_if_equal(field.name, said)):
            return (equal,), ()
        if said.all() or not said.any():
            return (), None
        if said.mean() >= _ALWAYS:
            rule = self._silent_sort(field.name, said) if field.role == "usual" else ()
            return (_joined(rule), ()) if rule else ((), None)
        rule, where = self._rule(field.name, ~said, np.ones(len(said), bool), silent=True)
        usual = field.role == "usual" or (not where.all() and said[~where].mean() >= MOSTLY)
        sharp = rule and not where.all() and said[where].mean() <= _NEVER and usual
        # A yes or no has many paraphrases, so that the rows with none found may share some range by chance.
        sharp = sharp and not (field.kind == "flag" and any(map(_is_a_range, chain(*rule))))
        if not sharp and field.role == "usual":
            rule, sharp = self._silent_sort(field.name, said) or self._silent_values(field, said), True
        if not sharp and (always := self._told_values(field.name, said)):
            return (), (always,)
        if not sharp and field.role == "context":
            # The few rows that have it told may stand out, where the many that do not cannot.
            rule, where = self._rule(field.name, said, np.ones(len(said), bool), about=field.name)
            if rule and said[where].mean() >= _ALWAYS and not said[~where].any():
                return (), _joined(
                    tuple(tuple(self._down_to_none(test, field) for test in one) for one in rule)
                )
        return (_joined(rule), ()) if sharp and rule else ((), None)

    @staticmethod
    def _down_to_none(test: Condition, field: Field) -> Condition:
        """If a few left are news, so are fewer, and so is none, though texts have other words for that."""
        if isinstance(test, Between) and field.span[:1] == ("0",) and 2 * test.high < Decimal(field.span[-1]):
            return Compare(test.feature, "<=", Constant(test.high))
        return test

    def _by_value(self, field: str, said: Mask) -> dict[str, Mask]:
        keys = np.array([site.about.key if site.about else "" for site in self._gathered[field].sites])
        return {key: said[keys == key] for key in sorted(set(keys.tolist()))}

    def _silent_values(self, field: Field, said: Mask) -> Rule:
        """The "no" or the few numbers that no text gives, where chance cannot explain that."""
        groups = self._by_value(field.name, said) if field.kind in ("flag", "number") else {}
        silent = {key: own for key, own in groups.items() if len(own) >= _ZEROS and not own.any()}
        silent = {key: own for key, own in silent.items() if field.closed or key == "0"}
        count = sum(map(len, silent.values()))
        rate = said.sum() / max(1, len(said) - count)
        return ((OneOf(field.name, tuple(silent)),),) if (1 - rate) ** count < _BY_CHANCE else ()

    def _told_values(self, field: str, said: Mask) -> Condition | None:
        """A field that is seldom given may have a value that always is: "own goal"."""
        groups = self._by_value(field, said).items()
        told = [key for key, own in groups if len(own) >= _ZEROS and own.mean() >= _ALWAYS]
        told = [key for key, own in groups if key in told and said.mean() ** own.sum() < _BY_CHANCE]
        return OneOf(field, tuple(told)) if told else None

    def _silent_if_equal(self, field: str, said: Mask) -> Condition | None:
        """After "kept its rating of 4", no writer gives the previous rating."""
        for other in (name for name in self._gathered if name != field and akin(name, field)):
            equal = Compare(Term(field), "=", Term(other))
            where = np.array([equal.holds(site.facts) for site in self._gathered[field].sites])
            if where.sum() >= _EQUALS and said[where].mean() <= _NEVER and not where.all():
                given = np.array(self._gathered[other].said).mean() >= _ALWAYS
                if given and said[~where].mean() >= MOSTLY:
                    return equal
        return None

    def _silent_sort(self, field: str, said: Mask) -> Rule:
        """A field that is often left out may still have a sort of row in which it always is."""
        rows: dict[tuple[str, str], list[int]] = defaultdict(list)
        for n, site in enumerate(self._gathered[field].sites):
            values = Counter(fact.field for fact in site.facts)
            for fact in site.facts:
                if fact.field != field and not fact.entities and values[fact.field] == 1:
                    rows[fact.field, fact.key].append(n)
        silent = (key for key, own in rows.items() if said[own].mean() <= _NEVER * said.mean())
        key = max(silent, key=lambda key: len(rows[key]), default=None)
        if key is None or (1 - said.mean()) ** len(rows[key]) * len(rows) > _BY_CHANCE:
            return ()
        return ((OneOf(key[0], key[1:]),),)

    def of_item(self, field: str) -> tuple[tuple[Condition, ...], tuple[Condition, ...] | None]:
        """When it is never said; and when else it must be: () for always, None for never."""
        own = self._gathered[field]
        said, told = np.array(own.said), np.array(own.told)
        item_rule = self.item_rule(list_of(field))
        unless: tuple[Condition, ...] = ()
        among = (
            np.array([all(c.holds(site.facts, site.about) for c in item_rule) for site in own.sites]) & told
        )
        zero = np.array([bool(site.about and site.about.value == "0") for site in own.sites])
        if (among & zero).sum() >= _ZEROS and said[among & zero].mean() <= _NEVER:
            unless, among = (Compare(Term(field), "=", Constant(Decimal())),), among & ~zero
        if not among.any() or said[among].mean() >= _ALWAYS:
            return unless, ()
        rule = self._rule(field, said, among, about=field)[0] or self._mostly_from(field, said, among)
        return unless, _joined(rule) if rule else () if said[among].mean() > 0.5 else None

    def _mostly_from(self, field: str, said: Mask, among: Mask) -> Rule:
        """Writers may have no line, and only lean to large figures: then from where most of them tell it."""
        sizes = [as_number(site.about.value) if site.about else None for site in self._gathered[field].sites]
        known = [
            (size, own)
            for size, own, used in zip(sizes, said, among, strict=True)
            if used and size is not None
        ]
        lead, leads = 0, {}
        for size, own in sorted(known, reverse=True):
            leads[size] = lead = lead + (1 if own else -1)
        if (least := max(leads, key=leads.__getitem__, default=None)) is None or leads[least] <= 0:
            return ()
        large = [own for size, own in known if size >= least]
        shown = one_evidence(sum(large), sum(own for _, own in known), len(large), len(known))
        if shown < log(len(leads) / _BY_CHANCE):
            return ()
        return ((Compare(Term(field), ">=", Constant(least)),),)

    def item_rule(self, name: str) -> tuple[Condition, ...]:
        """Which items of a list are told. None is left out if nearly all are, or if nothing tells which."""
        if name not in self.items:
            field = max(
                (f for f in self._gathered if list_of(f) == name), key=lambda f: len(self._gathered[f].told)
            )
            told = np.array(self._gathered[field].told)
            everywhere = np.ones(len(told), bool)
            rule = self._rule(field, told, everywhere)[0] if 0 < told.mean() < _ALWAYS else ()
            self.items[name] = _joined((*rule, *self._leaders(field, rule, told))) if rule else ()
        return self.items[name]

    def _leaders(self, field: str, rule: Rule, told: Mask) -> Rule:
        """Where writers tell whoever has enough, they tell whoever has most, though no one has enough."""
        first = rule[0][0]
        if not (isinstance(first, Compare) and isinstance(first.left, Term) and first.sign == ">="):
            return ()
        leads = Compare(Call("rank", (first.left,)), "=", Constant(Decimal(1)))
        where = np.array([leads.holds(site.facts, site.about) for site in self._gathered[field].sites])
        return ((leads,),) if told[where].mean() >= _ALWAYS else ()

    def _rule(
        self, field: str, said: Mask, among: Mask, about: str = "", silent: bool = False
    ) -> tuple[Rule, Mask]:
        """A rule for where a field is `silent` costs facts, so a few stray rows earn it no further option."""
        fellows = [name for name in self._gathered if list_of(name) == list_of(field)]
        # Whatever is told from some size up is told past the largest seen.
        offered = (
            c._replace(endless=True, unless=None) if isinstance(c, Scale) else c
            for c in self._offerer.offer(field, fellows)
        )
        candidates = [*(c for c in offered if not counts(c)), Tests((OneOf(field, (NO,)),))]
        learner = ConditionLearner(self._gathered[field].sites, candidates, fellows, self._table)
        rule: list[tuple[Condition, ...]] = []
        covered = np.zeros(len(said), bool)
        while len(rule) < _MOST_OPTIONS and (split := _best(learner, said, among & ~covered, field, about)):
            if silent and rule and (said & split.where & ~covered).sum() < _ZEROS:
                break
            rule.append((split.condition,))
            covered |= split.where
        return tuple(rule), covered


def _is_a_range(test: Condition) -> bool:
    return isinstance(test, Between) or (isinstance(test, Compare) and test.sign not in ("=", "!="))


def _best(learner: ConditionLearner, said: Mask, left: Mask, field: str, about: str) -> Split | None:
    """Writers go by one figure, from some size up or down. Any less likely reason must have no exceptions.

    So must a reason to tell the field `about` that lies in another.
    """

    def is_likely(split: Split) -> bool:
        fields = split.condition.fields
        simple = (
            (len(fields) == 1 or are_twins(*fields[:2]))
            and about in ("", *fields)
            and _picks_an_end(split.condition)
        )
        return simple or split.purity >= _EXACT

    def gain(split: Split) -> int:
        return int(2 * (split.where & left & said).sum() - (split.where & left).sum())

    def merit(split: Split) -> tuple[int, bool, bool]:
        return gain(split), _picks_an_end(split.condition), split.condition.fields == (field,)

    uses = np.flatnonzero(said & left)
    splits = filter(is_likely, learner.best(uses, left) if len(uses) else ())
    found = max(splits, key=merit, default=None)
    return found if found and gain(found) > 0 else None


def _picks_an_end(condition: Condition) -> bool:
    """The first three are news, and so are the last three. "All but the last three" are not."""
    match condition:
        case Between() | Compare(left=Call(name="rank"), sign=">" | ">="):
            return False
    return True


def _joined(rule: Rule) -> tuple[Condition, ...]:
    return (Either(rule),) if rule[1:] else rule[0]
