"""How an archive builds whole texts: the length of sentences, the order of fields, and its set remarks."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations, islice

from factloom.archive.licensing.set_aside import SOURCES
from factloom.core.facts import NAME, list_of
from factloom.core.notation import write_template
from factloom.core.templates import Slot, Template
from factloom.languages import Grammar
from factloom.methods.auto.records import Habits, Remark, stem
from factloom.proof.sentences import Sentence

_REMARKS_TRIED = 50
_FEW, _NEARLY_ALWAYS = 5, 0.93


def find_habits(
    documents: list[list[Sentence]],
    topic: str,
    joints: dict[str, int],
    personal: tuple[str, ...],
    grammar: Grammar,
) -> Habits:
    lengths: Counter[int] = Counter()
    before: dict[str, Counter[str]] = defaultdict(Counter)
    said: Counter[str] = Counter()
    twice: Counter[str] = Counter()
    openings: Counter[bool] = Counter()
    for document in documents:
        order = [field for sentence in document for *_, field in sentence.template.anchors if field != topic]
        for first, second in combinations(dict.fromkeys(order), 2):
            before[first][second] += 1
        times = Counter(n for sentence in document if not sentence.faults for n in sentence.said)
        # An opening has named its subjects, whatever else is wrong with it.
        times.update(times.keys() & {n for one in document[:1] if one.faults for n in one.said})
        for n, count in times.items():
            said[document[0].example.facts[n].field] += 1
            twice[document[0].example.facts[n].field] += count > 1
        for sentence in document:
            facts = sentence.example.facts
            if length := sum(field not in (topic, NAME) for field in sentence.template.says):
                lengths[length] += 1
            if sentence.position == 0 and not sentence.faults and any(fact.field == topic for fact in facts):
                openings[topic in sentence.template.says] += 1
    return Habits(
        joints,
        tuple(_stops(lengths)),
        {field: dict(counts) for field, counts in before.items()},
        _always_beside([sentence for document in documents for sentence in document], topic),
        again=tuple(sorted({field for field in said if twice[field] > 0.3 * said[field]} | {topic} - {""})),
        personal=personal,
        opens_with_topic=openings[True] > 3 * openings[False],
        serial_comma=_has_serial_comma(documents, grammar),
        remarks=(*_sequels(documents), *_remarks(documents)),
    )


def _always_beside(sentences: list[Sentence], topic: str) -> dict[str, tuple[tuple[str, ...], ...]]:
    """The families of fields that a field is hardly ever said without: an age without a name."""
    cases = Counter(_shown(sentence.template) for sentence in sentences)
    uses: Counter[str] = Counter()
    beside: Counter[tuple[str, str]] = Counter()
    for fields, count in cases.items():
        for field in fields:
            uses[field] += count
            beside.update({(field, stem(other)): count for other in fields - {field, topic}})
    found: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for (field, family), count in sorted(beside.items()):
        if count >= max(_FEW, _NEARLY_ALWAYS * uses[field]) and topic != NAME:
            found[field].append(tuple(sorted(f for f in uses if stem(f) == family and f != field)))
    return {field: tuple(groups) for field, groups in found.items()}


def _shown(template: Template) -> frozenset[str]:
    return frozenset((*template.says, *(slot.field for _, slot in template.slots() if slot.refers)))


def _has_serial_comma(documents: list[list[Sentence]], grammar: Grammar) -> bool:
    commas: Counter[bool] = Counter()
    for sentence in (sentence for document in documents for sentence in document):
        parse, terms = sentence.syntax or (), sentence.template.terms
        for n, node in enumerate(parse):
            if node.role in grammar.coordinator_roles and parse[node.head].role in grammar.conjunct_roles:
                commas[terms[n - 1] == ","] += 1
    return commas[True] > commas[False]


def _stops(lengths: Counter[int]) -> Iterator[float]:
    """Smoothed toward one in three, and ending with the longest sentence that is not a freak."""
    left = total = lengths.total()
    for length in range(1, max(lengths, default=1) + 1):
        yield round((lengths[length] + 1) / (left + 3), 3)
        left -= lengths[length]
        if left < 0.005 * total:
            return


def _remarks(documents: list[list[Sentence]]) -> Iterator[Remark]:
    """Sentences that work out the same figure are ways to make one remark, and the commonest is kept."""
    uses: dict[Hashable, list[Sentence]] = defaultdict(list)
    for sentence in (sentence for document in documents for sentence in document if not sentence.faults):
        template = sentence.template
        linked = any(c.entities for c in template.claims) or any(s.entities for _, s in template.slots())
        # A figure over a list is for the whole text, and not for each of its passages.
        linked |= any(slot.feature and list_of(slot.field) for _, slot in template.slots())
        if not (template.says or linked):
            uses[_computed(template) or template].append(sentence)
    rows = [document[0].example.facts for document in documents if document]
    for found in sorted(uses.values(), key=len, reverse=True)[:_REMARKS_TRIED]:
        template = Counter(sentence.template for sentence in found).most_common(1)[0][0]
        conditions = [*template.conditions()]
        chances = sum(all(condition.holds(facts) for condition in conditions) for facts in rows)
        says_something = conditions or _computed(template) or not template.anchors
        if says_something and len(found) >= max(5, 0.5 * chances):
            opens = 2 * sum(sentence.position == 0 for sentence in found) > len(found)
            sources = (sentence.example.row.id for sentence in found if sentence.template == template)
            yield Remark(write_template(template), opens, tuple(islice(sources, SOURCES)))


def _sequels(documents: list[list[Sentence]]) -> Iterator[Remark]:
    uses: dict[Template, list[str]] = defaultdict(list)
    for sentence in (s for document in documents for s in document if s.template.is_sequel):
        uses[sentence.template.renamed()].append(sentence.example.row.id)
    for template, ids in sorted(uses.items(), key=lambda pair: -len(pair[1])):
        yield Remark(write_template(template), False, tuple(dict.fromkeys(ids))[:SOURCES])


def _computed(template: Template) -> frozenset[Slot]:
    return frozenset(slot for _, slot in template.slots() if not slot.refers)
