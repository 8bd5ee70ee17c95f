"""One sentence for a row: choose a window of instances, make its rules ready, and search."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import NAME
from factloom.methods.chart.borrowing import disguised, restored
from factloom.methods.chart.edges import COMMA, Edge, productions_of, sentence_of
from factloom.methods.chart.instances import InstanceBase
from factloom.methods.chart.joining import EdgeJoiner
from factloom.methods.chart.problems import Outcome, SearchProblem
from factloom.methods.chart.productions import Production, mask_of, useful
from factloom.methods.chart.records import END, START, is_goal
from factloom.methods.chart.search import SAME, ChartSearch
from factloom.methods.chart.settings import TELLING_INSTANCES, TELLING_USES, ChartSettings
from factloom.planning.binding import Binder
from factloom.planning.entities import belong_together, in_series_order
from factloom.planning.mentions import references_hold
from factloom.planning.plans import Brief

# An edge takes about as long as this many steps of the other searches.
_STEPS_OF_AN_EDGE = 10

# By field, each fact with a known value: its key, and whether the near instances often show it.
_Known = dict[str, list[tuple[int, str, bool]]]


class Realised(Struct, frozen=True):
    """A search, with the sentence of each of its best solutions."""

    outcome: Outcome
    sentences: tuple[Bound, ...] = ()

    @property
    def coverage(self) -> float:
        return self.outcome.best[0].coverage if self.outcome.best else 0.0


def realise(
    base: InstanceBase, brief: Brief, before: Sequence[Bound], count: int, settings: ChartSettings
) -> Realised:
    """The `count` best next sentences. Rare fields borrow a like field's rules if more is said that way."""
    found = Realiser(base, brief, before, settings).best(count)
    other = disguised(brief, base.hosts) if found.coverage < 1 else None
    if other is None:
        return found
    borrowed = Realiser(base, other, before, settings).best(count)
    sentences = tuple(restored(one, brief.facts) for one in borrowed.sentences)
    # The editor's word on a field was not asked while it went by another name.
    edits = base.parts.edits
    allowed = all(
        edits.revise(one.template) == one.template and edits.permits(one.template, brief.facts)
        for one in sentences
    )
    return replace(borrowed, sentences=sentences) if allowed and borrowed.coverage > found.coverage else found


def follows(sentence: Bound, brief: Brief, before: Sequence[Bound]) -> bool:
    """Whether a finished sentence will be understood rightly after these."""
    return (
        references_hold(sentence, brief.facts, before)
        and belong_together(sentence, brief.facts)
        and in_series_order(sentence, brief, before)
    )


class Realiser:
    """The next sentence of one text."""

    def __init__(
        self, base: InstanceBase, brief: Brief, before: Sequence[Bound], settings: ChartSettings
    ) -> None:
        self._base, self._brief, self._before, self._settings = base, brief, before, settings
        facts, allowed = brief.facts, brief.wanted | brief.optional
        self._said = said = frozenset[int]().union(*(sentence.said for sentence in before))
        self._goal = [n for n in sorted(brief.wanted - said) if facts[n].field != NAME]
        topic = {n for n in allowed if facts[n].field == base.parts.profile.topic}
        self._available = sorted((allowed - said) | topic)
        self._is_flat = not any(fact.entities for fact in facts)
        self._must_name = mask_of(topic) if base.names_topic and not before else 0
        # The topic's bare name, as a dateline has it, is no text.
        self._news = mask_of(set(self._goal) - topic or self._goal)
        fitting = base.following if before and base.several else base.opening
        self._fitting = fitting if fitting.any() else ~fitting

    def best(self, count: int) -> Realised:
        """Each window is searched for sentences at least as good as those of the one before.

        If a window has more phrases than the bound allows for, a wider one would only be searched less well.
        """
        found, settings = Outcome(), self._settings
        if not self._goal:
            return Realised(found)
        windows = self._base.windows(self._brief, self._available, self._fitting, settings.windows)
        for n, window in enumerate(windows):
            full = len(found.best) >= count
            if full and (found.best[-1].score >= 1 or found.bounded):
                break
            if window and (not n or len(window) > len(windows[n - 1])):
                self._brief.budget.spend(len(self._available) ** 2)
                threshold = found.best[-1].score - 2 * SAME if full else -1
                search = ChartSearch(self.problem(window, window, windows[-1]), settings, count, threshold)
                found = search.run().after(found, count)
                self._brief.budget.spend(_STEPS_OF_AN_EDGE * found.edges)
        return Realised(found, tuple(sentence_of(one.edge, self._brief.facts) for one in found.best))

    def problem(self, grammar: Sequence[int], instances: Sequence[int], near: Sequence[int]) -> SearchProblem:
        """With the rules of the instances of `grammar`, and sentences compared to `instances`.

        The instances `near` the row show which values are common.
        """
        productions = useful(list(self._productions(grammar, self._known(near))))
        vocabulary = {term for one in productions for stretch in one.stretches for term in stretch.terms}
        similarity = self._base.similarity(instances, self._settings.orders, vocabulary | {START, END, COMMA})
        joiner = EdgeJoiner(self._brief, self._goal, self._base.complements)
        return SearchProblem(productions, joiner, similarity, mask_of(self._goal), self._accepts)

    def _known(self, near: Sequence[int]) -> _Known:
        bank, found = self._base.parts.bank, _Known()
        for n in self._available:
            if key := self._brief.known[n]:
                field = self._brief.facts[n].field
                shown = sum([key in bank[one].values.get(field, ()) for one in near])
                found.setdefault(field, []).append((n, key, shown >= TELLING_INSTANCES))
        return found

    def _productions(self, grammar: Sequence[int], known: _Known) -> Iterator[Production]:
        base, facts, binder = self._base, self._brief.facts, Binder(self._brief, self._available)
        additions = base.parts.language.grammar.additions
        fields, free = Counter(fact.field for fact in facts), {facts[n].field for n in self._available}
        numbers: set[int] = set()
        for n in grammar:
            own = base.instances[n].rules
            numbers.update(
                own if self._fitting[n] else (r for r in own if not is_goal(base.rules[r].category))
            )
        for number in sorted(numbers):
            rule = base.rules[number]
            if rule.needs and not Counter(rule.needs) <= fields:
                continue
            parsed = base.parsed(number)
            if parsed and parsed.says <= free and (self._before or additions.isdisjoint(parsed.body.terms)):
                misfits = 0
                for field, keys in rule.values.items():
                    for n, key, common in known.get(field, ()):
                        if key not in keys and (common or rule.count >= TELLING_USES):
                            misfits |= 1 << n
                yield from parsed.productions(binder, misfits)

    def _accepts(self, edge: Edge) -> bool:
        facts, edits, whole = self._brief.facts, self._base.parts.edits, edge.production.is_goal
        if edge.daughters and (
            not self._base.are_neighbours(edge.terms, whole) or edits.keeps_apart(edge.terms, ())
        ):
            return False
        if not whole:
            return True
        if (self._must_name and not edge.mask & self._must_name) or not edge.mask & self._news:
            return False
        used = productions_of(edge)
        # The fields that its words may point at, and how many facts of each.
        if needs := [Counter(one.rule.needs) for one in used if one.rule.needs]:
            told = Counter(facts[n].field for n in (*self._said, *edge.facts))
            if not all(own <= told for own in needs):
                return False
        if (
            self._is_flat
            and not edits
            and not any(slot.refers for one in used for _, slot in one.body.slots())
        ):
            return True
        sentence = sentence_of(edge, facts)
        return follows(sentence, self._brief, self._before) and edits.permits(sentence.template, facts)
