"""The instance base, and initial semantic ranking over it (Varges and Mellish, section 6.3.3).

Before any search, one pass finds the instances whose tags are nearest to the row's, by the cosine
of tf.idf unigrams. Only they and their rules take part, so a larger archive costs little more. A
tag whose condition fails for the row counts as foreign to it, and one seen only with other values
of a closed field counts half.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from factloom.core.conditions import parse_conditions
from factloom.core.errors import ModelError, NotationError
from factloom.core.notation import parse_template
from factloom.core.templates import Template
from factloom.methods.chart.productions import ParsedRule
from factloom.methods.chart.records import (
    ORDERS,
    Complement,
    Frequency,
    Gram,
    Instance,
    Neighbours,
    Rule,
    StandIn,
    Tag,
    contacts,
    frequencies,
    grams,
    idf,
)
from factloom.methods.chart.settings import LATER_SHARE, NAMING_TOPIC_SHARE, Window
from factloom.methods.chart.similarity import Similarity
from factloom.model.parts import Parts
from factloom.model.store import RELEARN
from factloom.planning.plans import Brief


class InstanceBase:
    def __init__(self, parts: Parts) -> None:
        self.parts, store = parts, parts.store
        self.rules = store.read("rules", Rule)
        self.complements = store.read("ties", Complement)
        self.neighbours = {one.slot: frozenset(one.follows) for one in store.read("neighbours", Neighbours)}
        self.hosts = {one.field: one.host for one in store.read("kin", StandIn)}
        self.tags = store.read("tags", Tag)
        self.instances = store.read("instances", Instance)
        self._entries = np.array([tag for one in self.instances for tag in one.tags], dtype=np.intp)
        self._owners = np.repeat(np.arange(len(self.instances)), [len(one.tags) for one in self.instances])
        cited = [rule for one in self.instances for rule in one.rules]
        if not (
            len(self.instances) == len(parts.bank)
            and min(cited, default=0) >= 0
            and max(cited, default=-1) < len(self.rules)
            and ((self._entries >= 0) & (self._entries < len(self.tags))).all()
        ):
            raise self._damaged("instances.jsonl does not match the other files")
        self._conditions = [parse_conditions(tag.when) if tag.when else () for tag in self.tags]
        self.parsed, self.terms, self.squares = cache(self._parsed), cache(self._terms), cache(self._squares)

        self.opening = np.array([record.opens > 0 for record in parts.bank], dtype=bool)
        self.following = np.array([record.count > record.opens for record in parts.bank], dtype=bool)
        sentences = sum(record.count for record in parts.bank)
        self.several = sum(record.opens for record in parts.bank) < (1 - LATER_SHARE) * sentences
        topic = parts.fields.get(parts.profile.topic)
        self.names_topic = topic is not None and topic.said >= NAMING_TOPIC_SHARE * parts.profile.texts

    def _damaged(self, cause: str) -> ModelError:
        return ModelError(f"the model is damaged ({cause})", self.parts.store.place, RELEARN)

    def _template(self, text: str) -> Template:
        try:
            return parse_template(text)
        except NotationError as error:
            raise self._damaged(f"'{text[:60]}': {error.cause}") from None

    def _parsed(self, number: int) -> ParsedRule | None:
        """None if the editor has banned the rule."""
        body = self.parts.edits.revise(self._template(self.rules[number].body))
        return ParsedRule(self.rules[number], body) if body else None

    def _terms(self, instance: int) -> tuple[str, ...]:
        return self._template(self.parts.bank[instance].text).terms

    def are_neighbours(self, terms: Sequence[str], whole: bool) -> bool:
        """Whether each slot closely follows only what it follows in the archive."""
        for left, link, at in contacts(terms, self.parts.language.grammar, whole):
            known = self.neighbours.get(terms[at])
            if known is not None and left != terms[at] and (left, link) not in known:
                return False
        return True

    def similarity(
        self, instances: Sequence[int], orders: tuple[int, ...], vocabulary: set[str]
    ) -> Similarity:
        bags = {n: grams(self.terms(n), orders, whole=True) for n in instances}
        return Similarity(bags, self.squares(orders), vocabulary=vocabulary)

    def _squares(self, orders: tuple[int, ...]) -> Callable[[Gram], float]:
        """The squared idf of an n-gram. An unknown one weighs as if one instance had it."""
        total = len(self.instances)
        if set(orders) <= set(ORDERS):
            having = {one.term: one.instances for one in self.parts.store.read("terms", Frequency)}
        else:
            having = frequencies(map(self.terms, range(total)), orders)
        squares, rarest = {gram: idf(n, total) ** 2 for gram, n in having.items()}, idf(1, total) ** 2
        return lru_cache(maxsize=2**16)(lambda gram: squares.get(gram, rarest))

    def windows(
        self, brief: Brief, facts: Sequence[int], fitting: NDArray[np.bool_], sizes: Sequence[Window]
    ) -> list[list[int]]:
        """For each size, the nearest of the `fitting` instances, and those needed to reach each fact."""
        fields, squares, lengths = self._vectors
        fits = np.zeros(len(self.tags))
        for n in facts:
            for tag in fields.get(brief.facts[n].field, ()):
                fits[tag] += self._fit(tag, brief, n)
        matched = (fits * squares)[self._entries]
        nearness = np.bincount(self._owners, matched, len(self.instances)) / lengths
        # Equally near instances keep the bank's order, most used first.
        ranked = np.argsort(-nearness.round(9), kind="stable")[: np.count_nonzero(nearness)]
        saying = []
        for field in dict.fromkeys(brief.facts[n].field for n in facts if n in brief.wanted):
            own = np.zeros(len(self.tags), dtype=bool)
            own[fields.get(field, [])] = True
            says = np.zeros(len(self.instances), dtype=bool)
            says[self._owners[(own & (fits > 0))[self._entries]]] = True
            saying.append(ranked[says[ranked]])
        nearest = ranked[fitting[ranked]]
        chosen = (
            np.concatenate([nearest[: one.size], *(own[: one.reach] for own in saying)]) for one in sizes
        )
        return [list(dict.fromkeys(window.tolist())) for window in chosen]

    def _fit(self, tag: int, brief: Brief, fact: int) -> float:
        if not all(condition.holds(brief.facts, brief.facts[fact]) for condition in self._conditions[tag]):
            return 0.0
        values, known = self.tags[tag].values, brief.known[fact]
        return 0.5 if values and known and known not in values else 1.0

    @cached_property
    def _vectors(self) -> tuple[dict[str, list[int]], NDArray[np.float64], NDArray[np.float64]]:
        """Each field's tags, each tag's squared weight, and the length of each instance."""
        fields: dict[str, list[int]] = {}
        for n, tag in enumerate(self.tags):
            fields.setdefault(tag.field, []).append(n)
        numbers = np.array([fields[tag.field][0] for tag in self.tags], dtype=np.intp)
        pairs, counts = np.unique(self._owners * len(self.tags) + numbers[self._entries], return_counts=True)
        owners, said = np.divmod(pairs, max(len(self.tags), 1))
        having = Counter(said.tolist())
        squares = np.array([idf(having[number], len(self.instances)) ** 2 for number in numbers.tolist()])
        lengths = np.sqrt(np.bincount(owners, squares[said] * counts**2, len(self.instances)))
        return fields, squares, np.maximum(lengths, 1e-12)
