"""When a short name or a pronoun will be understood."""

from collections.abc import Iterable, Iterator, Sequence

from factloom.core.bound import Bound
from factloom.core.facts import Fact, Facts, Link, items_among
from factloom.core.templates import PRONOUN
from factloom.core.values import as_number
from factloom.languages.stems import is_earlier
from factloom.model.parts import Parts
from factloom.planning.entities import printed_entity


def is_understood(text: Sequence[Bound], facts: Facts) -> bool:
    """Whether every reference in a text's prose holds."""
    prose = [sentence for sentence in text if not sentence.block]
    return all(references_hold(one, facts, prose[:n]) for n, one in enumerate(prose))


def references_hold(sentence: Bound, facts: Facts, before: Sequence[Bound]) -> bool:
    """A thing is first named in full; a pronoun also needs it to be the subject just before."""
    if sentence.template.is_sequel:
        return bool(before) and items_among(facts, before[-1].said) == items_among(facts, sentence.said)
    for at, slot in sentence.template.slots():
        if not slot.refers:
            continue
        fact = facts[sentence.fills[at][0]]
        named = [*_mentions(sentence, facts, at), *(m for s in before for m in _mentions(s, facts))]
        if not any(full and _same(fact, other) for _, other, full in named):
            return False
        if slot.derive != PRONOUN or is_subject(fact, sentence, facts, at):
            continue
        figure = the_figure(one for last in before[-1:] for _, one, _ in _mentions(last, facts))
        if not (before and (is_subject(fact, before[-1], facts) or figure is fact)):
            return False
    return True


def leans_back(sentence: Bound, parts: Parts) -> bool:
    """Whether it takes its sense from whatever came before it, with no slot to show what that must be."""
    profile, grammar, template = parts.profile, parts.language.grammar, sentence.template
    leans = filter(None, map(profile.leans.get, template.says))
    loose = _is_loose(sentence, parts) or _is_nameless(sentence, parts)
    return loose or any(lean.always or grammar.leans(template.terms) for lean in leans)


def _is_nameless(sentence: Bound, parts: Parts) -> bool:
    """Whether it goes on with an item that the sentence before must have named."""
    owners, slots = parts.profile.cast.owners, [slot for _, slot in sentence.template.slots()]
    shown = {slot.field for slot in slots}
    return any(
        s.entities and not s.derive and s.field in owners and shown.isdisjoint(owners[s.field]) for s in slots
    )


def _is_loose(sentence: Bound, parts: Parts) -> bool:
    """Whether it opens with an "it" that is not the topic."""
    foreign = not {*parts.profile.foreign}.isdisjoint(sentence.template.says)
    return (
        foreign and sentence.template.terms[0] in parts.language.grammar.referring and not sentence.fills[0]
    )


def has_its_context(sentence: Bound, before: Sequence[Bound], parts: Parts) -> bool:
    """Whether a sentence that leans back follows what its like follow in the archive."""
    profile, template = parts.profile, sentence.template
    if _is_nameless(sentence, parts):
        return bool(before) and not profile.cast.naming.isdisjoint(before[-1].template.says)
    if not leans_back(sentence, parts):
        return True
    said = [field for last in before[-1:] for *_, field in last.template.anchors]
    if _is_loose(sentence, parts) and {*said[-1:]}.isdisjoint(profile.antecedents):
        return False
    context, own = {*said}, set[str]()
    for *_, field in template.anchors:
        lean = profile.leans.get(field) if field != profile.topic else None
        if lean and not any(map((own or context).issuperset, lean.on)):
            return False
        own |= {field} - {profile.topic}
    return True


def is_subject(fact: Fact, sentence: Bound, facts: Facts, end: int | None = None) -> bool:
    """Whether a sentence, up to token `end`, is about this fact.

    No parse is at hand, so this goes by place: no other value opens the sentence, and no other of
    the same kind comes first. Among triples any value may be a thing, so it must itself open the
    sentence, with at most one word before it.
    """
    for at, other, _ in _mentions(sentence, facts, end):
        if _same(fact, other):
            return fact.link is not Link.TRIPLE or at <= 1
        if at == 0 or other.link is Link.TRIPLE or _kind(other) == _kind(fact):
            return False
    return False


def the_figure(shown: Iterable[Fact]) -> Fact | None:
    """What "That is more" can mean after these facts: their one figure, apart from any earlier ones."""
    figures = [fact for fact in shown if as_number(fact.value) is not None and not is_earlier(fact.field)]
    return figures[0] if len(figures) == 1 and figures[0].link is Link.NONE else None


def _mentions(sentence: Bound, facts: Facts, end: int | None = None) -> Iterator[tuple[int, Fact, bool]]:
    """Each place before `end` that stands for a fact, and whether it spells the fact in full."""
    for at, slot in sentence.template.slots():
        if (end is None or at < end) and (slot.refers or not slot.derive):
            yield from ((at, facts[n], not slot.derive) for n in sentence.fills[at])


def _same(one: Fact, other: Fact) -> bool:
    if one.link is Link.TRIPLE and other.link is Link.TRIPLE:
        return printed_entity(one) == printed_entity(other)
    return one is other


def _kind(fact: Fact) -> str:
    return fact.field.rpartition(".")[2]
