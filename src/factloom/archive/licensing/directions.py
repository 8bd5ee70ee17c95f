"""Words of direction that need no condition: the slot vouches for them, or they tell no direction here."""

from collections.abc import Container, Sequence

from factloom.archive.licensing.joining import counted_subjects
from factloom.core.conditions import Compare
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.model.lexicon import Licence
from factloom.proof.claims.anchors import anchors_of
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import NEGATIVE, format_of


class DirectionWords:
    def __init__(self, licences: Sequence[Licence], grammar: Grammar) -> None:
        self._grammar = grammar
        up, down = (
            {one.field for one in licences if one.word in own} for own in (grammar.rises, grammar.falls)
        )
        self._two_way = up & down

    def befalls(self, sentence: Sentence, verb: int) -> bool:
        """In "{n} cm of snow fell" and "raised {sum}", the figure is what fell or was raised."""
        later = [anchor for anchor in anchors_of(sentence) if anchor.figure and anchor.start > verb]
        if sentence.template.terms[verb] in self._grammar.takings and later and later[0].start == verb + 1:
            return later[0].field not in self._two_way
        return not later and any(counted_subjects(sentence, verb, self._grammar))

    def is_a_particle(self, sentence: Sentence, n: int, joining: Container[int]) -> bool:
        """The "up" of "picked up" is a part of its verb, where that of "went up" tells a direction."""
        parse, grammar = sentence.syntax or (), self._grammar
        if not (parse and parse[n].head in joining):
            return False
        # The verb chooses the preposition of a thing that is no figure: "verfügt über einen Balkon".
        governs = parse[n].kind == "ADP" and parse[n].head == n - 1 and parse[n - 1].lemma in grammar.neutral
        if not (parse[n].role in grammar.particle_roles or (governs and _has_no_order(sentence))):
            return False
        terms, verb, ways = sentence.template.terms, parse[n].head, grammar.rises | grammar.falls
        return terms[n] in ways and terms[verb] not in ways and parse[verb].lemma not in grammar.moving


def _has_no_order(sentence: Sentence) -> bool:
    """Whether all that it says is a yes or a no, which nothing is above or below."""
    return all(sentence.example.facts[n].value in (YES, NO) for n in sentence.said)


def has_its_sign(sentence: Sentence, n: int, grammar: Grammar) -> bool:
    """One "down {change}%" is enough, where the slot prints only a fall."""
    if sentence.template.terms[n] not in grammar.falls:
        return False
    return any(at == n + 1 and format_of(slot).sign == NEGATIVE for at, slot in sentence.template.slots())


def leads_to_a_change(sentence: Sentence, n: int) -> bool:
    """In "up {change}%", the slot prints only a rise, and so vouches for the word.

    So does that of "down from {before}", where the word compares it with the figure just given.
    """
    template = sentence.template
    slots = dict(template.slots())
    given = [slot.field for at, slot in slots.items() if at < n][-1:]
    compared = (test.fields for claim in template.claims if claim.start == n for test in claim.conditions)
    pairs = [{*fields} for fields in compared if fields[1:]]
    between = n + 2 in slots and {*given, slots[n + 2].field} in pairs
    return between or (n + 1 in slots and bool(format_of(slots[n + 1]).sign))


def orders_its_figures(sentence: Sentence, n: int) -> bool:
    """Whether a word needs one of the two figures after it to be the larger: "beat {away} 3-1"."""
    given = {slot.field for at, slot in sentence.template.slots() if at > n and not slot.derive}
    tests = (
        test
        for claim in sentence.template.claims
        if claim.start <= n < claim.end
        for test in claim.conditions
    )
    orders = (test.fields for test in tests if isinstance(test, Compare) and test.sign in ("<", ">"))
    return any(len(pair) == 2 and given.issuperset(pair) for pair in orders)
