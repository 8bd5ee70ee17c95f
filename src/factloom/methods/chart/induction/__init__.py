"""Induce the chart's grammar and instance base from vetted sentences (Varges and Mellish, section 4).

Each distinct template is one instance, and is taken apart once, however often the archive uses it.
A large archive has thousands for the same fields, and only the most used of those are taken.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from factloom.archive.bank import Bank
from factloom.core.conditions import write_conditions
from factloom.core.notation import write_template
from factloom.core.progress import Progress, silent
from factloom.core.templates import Template
from factloom.languages import Language
from factloom.methods.chart.induction.complements import ComplementCounter
from factloom.methods.chart.induction.related_fields import learn_stand_ins
from factloom.methods.chart.induction.rules import Inducer, RuleUse
from factloom.methods.chart.induction.thresholds import ENOUGH_INSTANCES, LEANING_SHARE
from factloom.methods.chart.records import ORDERS, Frequency, Instance, Rule, Tag, frequencies
from factloom.methods.chart.trees import inputs_of, tree_of
from factloom.model.records import Banked
from factloom.model.store import Store
from factloom.proof.sentences import Document, Sentence

# The archive texts that a rule cites.
_SOURCES = 3
# Complements are plain from the most used sentences, and cost the cube of a sentence's fields.
_SENTENCES_FOR_TIES, _INPUTS_FOR_TIES = 2_000, 24


@dataclass(eq=False)
class _RuleTally:
    """All uses of one rule."""

    first: RuleUse
    needs: tuple[str, ...]
    count: int = 0
    leaning: int = 0
    tells: set[int] = field(default_factory=set)
    sources: list[str] = field(default_factory=list)
    values: dict[str, set[str]] = field(default_factory=dict)

    def add(self, use: RuleUse, record: Banked) -> None:
        self.count += record.count
        self.leaning += use.leans * record.count
        self.tells.update(use.tells)
        if self.needs:
            self.needs = tuple((Counter(self.needs) & Counter(use.needs)).elements())
        if len(self.sources) < _SOURCES:
            self.sources = list(dict.fromkeys([*self.sources, *record.sources]))[:_SOURCES]
        for name in use.fields:
            if name in record.values:
                self.values.setdefault(name, set()).update(record.values[name])

    def rule(self) -> Rule:
        use = self.first
        return Rule(
            use.category,
            write_template(use.body),
            self.count,
            tuple(self.sources),
            use.head,
            self.leaning >= LEANING_SHARE * self.count,
            tuple(sorted(self.tells)),
            use.groups,
            tuple(sorted(self.needs)),
            {name: tuple(sorted(keys)) for name, keys in self.values.items()},
        )


def learn_grammar(
    documents: Sequence[Document], bank: Bank, language: Language, store: Store, progress: Progress = silent
) -> None:
    chosen = _chosen(bank)
    examples = {n: sentence for n, sentence in _examples(documents, bank).items() if n in chosen}
    inducer, complements = Inducer(examples.values(), language.grammar), ComplementCounter(language.grammar)
    tallies: dict[object, _RuleTally] = {}
    used: list[list[_RuleTally]] = []
    for number, record in enumerate(bank.records):
        if number % 500 == 0:
            progress("Inducing the grammar", number, len(bank.records))
        used.append([])
        if sentence := examples.get(number):
            inputs = inputs_of(sentence)
            tree = tree_of(sentence, inputs, language.grammar)
            if number < _SENTENCES_FOR_TIES and len(inputs) <= _INPUTS_FOR_TIES:
                complements.add(sentence, inputs, tree)
            for use in inducer.rules(sentence, inputs, tree):
                key = (use.category, use.body, use.head, use.groups)
                tally = tallies.get(key) or tallies.setdefault(key, _RuleTally(use, use.needs))
                tally.add(use, record)
                used[-1].append(tally)

    lines = {tally: n for n, tally in enumerate(sorted(tallies.values(), key=lambda tally: -tally.count))}
    tags: dict[Tag, int] = {}
    instances = [
        Instance(
            tuple(tags.setdefault(tag, len(tags)) for tag in chosen.get(number, ())),
            tuple(sorted({lines[tally] for tally in own})),
        )
        for number, own in enumerate(used)
    ]
    counts = frequencies((template.terms for template in bank.templates), ORDERS)
    store.write("rules", [tally.rule() for tally in lines])
    store.write("tags", tags)
    store.write("instances", instances)
    store.write("ties", complements.learned())
    store.write("kin", learn_stand_ins(examples.values(), language.grammar))
    store.write("neighbours", inducer.contacts.neighbours())
    store.write(
        "terms", [Frequency(*pair) for pair in sorted(pair for pair in counts.items() if pair[1] > 1)]
    )
    progress("Inducing the grammar", len(bank.records), len(bank.records))


def _chosen(bank: Bank) -> dict[int, list[Tag]]:
    """The templates that become instances, with their tags."""
    taken: Counter[object] = Counter()
    chosen = {}
    for number, (template, record) in enumerate(zip(bank.templates, bank.records, strict=True)):
        tags = list(_tags(template, record))
        kinds = [(frozenset(tag.field for tag in tags), record.opens > 0), *tags]
        if any(taken[kind] < ENOUGH_INSTANCES for kind in kinds):
            taken.update(kinds)
            chosen[number] = tags
    return chosen


def _examples(documents: Iterable[Document], bank: Bank) -> dict[int, Sentence]:
    """A sentence for each template: the first with a tree of its own, else the first."""
    found: dict[int, Sentence] = {}
    for document in documents:
        for sentence in document:
            number = bank.number(sentence)
            if number not in found or (sentence.example.row.tree and not found[number].example.row.tree):
                found[number] = sentence
    return found


def _tags(template: Template, record: Banked) -> Iterator[Tag]:
    for _, slot in template.slots():
        if not slot.derive:
            yield Tag(slot.field, values=record.values.get(slot.field, ()))
    for claim in template.claims:
        if claim.says:
            yield Tag(claim.field, write_conditions(claim.conditions))
