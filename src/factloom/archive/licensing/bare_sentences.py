"""Whether a sentence that prints no fact says anything. Unless it does, none of its words has a licence."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from factloom.archive.licensing.joining import VERBS
from factloom.archive.licensing.shares import ALWAYS, HABIT, PREDICTED
from factloom.core.conditions import Has, OneOf, parse_conditions
from factloom.languages import Grammar
from factloom.languages.stems import names_field
from factloom.model.lexicon import Licence
from factloom.model.records import Field
from factloom.proof.claims.anchors import Anchor
from factloom.proof.sentences import Sentence


class BareSentences:
    """The names of the `outcomes` fields tell who won."""

    def __init__(
        self,
        sentences: Sequence[Sentence],
        fields: Mapping[str, Field],
        outcomes: Collection[str],
        grammar: Grammar,
    ) -> None:
        self._outcomes, self._grammar = {*outcomes}, grammar
        printed = {slot.field for sentence in sentences for _, slot in sentence.template.slots()}
        self._printed = {name for name in printed if fields[name].kind in ("name", "words")}

    def says_something(
        self, sentence: Sentence, anchors: Sequence[Anchor], licences: Iterable[Licence]
    ) -> bool:
        """A sentence that prints no more than a name says something only if a condition tells what."""
        # Between two names, several words may share the work: "{home} edge past {away}".
        least = PREDICTED if len({anchor.field for anchor in anchors}) > 1 else HABIT
        predicted = any(
            own.proven and own.rate >= (least if own.own else ALWAYS)
            for own in licences
            if not self._is_told_by_a_gap(sentence, own)
            if not self._is_told_by_a_sort(own) or _advises(sentence, self._grammar)
        )
        outcome = len(self._outcomes & {anchor.field for anchor in anchors}) > 1
        return predicted or outcome or (bool(anchors) and self._introduces(sentence))

    def _is_told_by_a_gap(self, sentence: Sentence, licence: Licence) -> bool:
        """That a field is empty licenses a denial, but no news: "The council declined to comment"."""
        tests = parse_conditions(licence.when) if licence.when else ()
        gap = bool(tests) and all(isinstance(test, Has) and not test.present for test in tests)
        terms, fields = sentence.template.terms, [field for test in tests for field in test.fields]
        named = any(names_field(term, field) for term in terms for field in fields)
        return gap and not named and self._grammar.negations.isdisjoint(terms)

    def _is_told_by_a_sort(self, licence: Licence) -> bool:
        """What was said of every vase so far is in no field of the next: "The shape comes from a bottle"."""
        tests = parse_conditions(licence.when) if licence.when else ()
        return bool(tests) and all(isinstance(test, OneOf) and test.field in self._printed for test in tests)

    def _introduces(self, sentence: Sentence) -> bool:
        """ "{name} is a cabinet", where nearly every text opens so, tells what the archive is about."""
        parse = () if sentence.position else sentence.syntax or ()
        verbs = [node.lemma for node in parse if node.kind in VERBS]
        return verbs == [self._grammar.copula] and all(node.kind != "ADP" for node in parse)


def _advises(sentence: Sentence, grammar: Grammar) -> bool:
    """Whether it tells the reader what to do, and so claims nothing of the thing: "You should stay in"."""
    return not grammar.advising.isdisjoint(sentence.template.terms)
