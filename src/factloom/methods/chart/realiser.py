"""One sentence for a row: choose the window, make its rules ready, and search."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import NAME
from factloom.methods.chart.borrowing import disguised, restored
from factloom.methods.chart.edges import COMMA, Edge, needs_of, sentence_of
from factloom.methods.chart.instances import InstanceBase
from factloom.methods.chart.joining import Meeting
from factloom.methods.chart.outcomes import Outcome
from factloom.methods.chart.productions import ParsedRule, Production, mask_of, unguarded, useful
from factloom.methods.chart.records import END, START, Gram, Rule, grams, idf, is_goal
from factloom.methods.chart.search import search
from factloom.methods.chart.settings import Settings
from factloom.methods.chart.similarity import Ranker
from factloom.model.parts import Parts
from factloom.planning.binding import Binder
from factloom.planning.entities import belong_together, in_series_order
from factloom.planning.mentions import references_hold
from factloom.planning.plans import Brief

# A value's absence from a rule tells, if the rule has this many uses or the value this many instances.
_TELLING_USES, _TELLING_INSTANCES = 8, 4


class Realised(Struct, frozen=True):
    """A search, with the sentence and the nearest instance's number for each of its best candidates."""

    outcome: Outcome
    sentences: tuple[Bound, ...] = ()
    nearest: tuple[int, ...] = ()

    @property
    def coverage(self) -> float:
        return self.outcome.best[0].coverage if self.outcome.best else 0.0


class Sample(Struct, frozen=True):
    """In place of a window: the instances whose rules are used, and those that sentences are compared to."""

    grammar: Sequence[int]
    instances: Sequence[int]


class Realiser:
    def __init__(self, parts: Parts) -> None:
        self.parts, self.base = parts, InstanceBase(parts)
        self._parsed: dict[int, ParsedRule | None] = {}
        self._bags: dict[tuple[int, tuple[int, ...]], list[Gram]] = {}

    def realise(
        self,
        brief: Brief,
        before: Sequence[Bound],
        count: int,
        settings: Settings,
        sample: Sample | None = None,
    ) -> Realised:
        """The `count` best next sentences. Rare fields borrow their kin's rules if more is said that way."""
        found = self._realise(brief, before, count, settings, sample)
        other = disguised(brief, self.base.hosts) if settings.guards and found.coverage < 1 else None
        if other is None:
            return found
        borrowed = self._realise(other, before, count, settings, sample)
        sentences = tuple(restored(one, brief.facts) for one in borrowed.sentences)
        # The editor's word on a field was not asked while it went by another name.
        edits = self.parts.edits
        allowed = all(
            edits.revise(one.template) == one.template and edits.permits(one.template, brief.facts)
            for one in sentences
        )
        return (
            replace(borrowed, sentences=sentences)
            if allowed and borrowed.coverage > found.coverage
            else found
        )

    def _realise(
        self, brief: Brief, before: Sequence[Bound], count: int, settings: Settings, sample: Sample | None
    ) -> Realised:
        facts, base = brief.facts, self.base
        said = frozenset[int]().union(*(sentence.said for sentence in before))
        goal = [n for n in sorted(brief.wanted - said) if facts[n].field != NAME]
        allowed = brief.wanted | brief.optional
        topic = [n for n, fact in enumerate(facts) if fact.field == self.parts.profile.topic and n in allowed]
        available = sorted({*(allowed - said), *topic})
        fitting = base.following if before and base.several else base.opening
        if not fitting.any():
            fitting = ~fitting
        window = (
            sample.grammar
            if sample
            else base.window(brief, available, fitting, settings.window, settings.reach)
        )
        if not (goal and window):
            return Realised(Outcome(()))

        rules = {
            rule
            for n in window
            for rule in base.instances[n].rules
            if fitting[n] or not is_goal(base.rules[rule].category)
        }
        ready = self._productions(sorted(rules), window, brief, available, not before)
        productions = useful(list(ready if settings.guards else map(unguarded, ready)))
        ranked = sample.instances if sample else window
        must_name = mask_of(topic) if base.names_topic and not before else 0
        # The topic's bare name, as a dateline has it, is no text.
        news = mask_of(set(goal) - set(topic) or goal)

        def accepts(edge: Edge) -> bool:
            if (must_name and not edge.mask & must_name) or not edge.mask & news:
                return False
            if not needs_of(edge) <= Counter(facts[n].field for n in (*said, *edge.facts)):
                return False
            sentence = sentence_of(edge, facts)
            return self.follows(sentence, brief, before) and self.parts.edits.permits(
                sentence.template, facts
            )

        ranker = self._ranker(ranked, productions, settings)
        meeting = Meeting(brief, goal, base.ties, self._reads) if settings.guards else Meeting(brief, goal)
        outcome = search(productions, meeting, ranker, mask_of(goal), settings, count, accepts)
        return Realised(
            outcome,
            tuple(sentence_of(one.edge, facts) for one in outcome.best),
            tuple(ranked[one.nearest] for one in outcome.best),
        )

    @staticmethod
    def follows(sentence: Bound, brief: Brief, before: Sequence[Bound]) -> bool:
        """Whether a finished sentence will be understood rightly after these."""
        return (
            references_hold(sentence, brief.facts, before)
            and belong_together(sentence, brief.facts)
            and in_series_order(sentence, brief, before)
        )

    def _reads(self, terms: tuple[str, ...], whole: bool) -> bool:
        return self.base.in_good_company(terms, whole) and not self.parts.edits.keeps_apart(terms, ())

    def _productions(
        self, rules: Sequence[int], window: Sequence[int], brief: Brief, available: Sequence[int], first: bool
    ) -> Iterator[Production]:
        binder, additions = Binder(brief, available), self.parts.language.grammar.additions
        known = [(n, brief.facts[n].field, key) for n in available if (key := brief.known[n])]
        shown = Counter(
            n
            for one in window
            for n, field, key in known
            if key in self.parts.bank[one].values.get(field, ())
        )
        fields = Counter(fact.field for fact in brief.facts)
        for number in rules:
            rule = self.base.rules[number]
            if rule.needs and not Counter(rule.needs) <= fields:
                continue
            parsed = self._parse(number, rule)
            if parsed and not (first and additions.intersection(parsed.body.terms)):
                misfits = mask_of(
                    n
                    for n, field, key in known
                    if key not in rule.values.get(field, (key,))
                    and (rule.count >= _TELLING_USES or shown[n] >= _TELLING_INSTANCES)
                )
                yield from parsed.productions(binder, misfits)

    def _parse(self, number: int, rule: Rule) -> ParsedRule | None:
        """None if the editor has banned it."""
        if number not in self._parsed:
            body = self.parts.edits.revise(self.base.template(rule.body))
            self._parsed[number] = ParsedRule(rule, body) if body else None
        return self._parsed[number]

    def _ranker(
        self, instances: Sequence[int], productions: Sequence[Production], settings: Settings
    ) -> Ranker:
        orders, total = settings.orders, len(self.base.instances)
        for n in instances:
            if (n, orders) not in self._bags:
                self._bags[n, orders] = grams(self.base.template(self.parts.bank[n].text).terms, orders, True)
        having = {} if settings.binary else self.base.frequencies(orders)
        vocabulary = {
            START,
            END,
            COMMA,
            *(term for one in productions for run in one.stretches for term in run.terms),
        }
        return Ranker(
            [self._bags[n, orders] for n in instances],
            # An unknown term weighs as if one instance had it.
            lambda gram: 1.0 if settings.binary else idf(having.get(gram, 1), total),
            settings.binary,
            vocabulary if settings.exclusion else None,
        )
