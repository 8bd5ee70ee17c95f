"""Find the licence of each word of a sentence, and hold its conditions against the row."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from factloom.core.conditions import Call, Condition, briefly, parse_conditions, tells_number
from factloom.core.facts import Fact, list_of
from factloom.core.sides import Sides
from factloom.core.templates import Slot, Token, Word
from factloom.languages import Grammar, Language
from factloom.languages.stems import akin, names_field
from factloom.model.lexicon import ANY_FIGURE, LEADING, TRAILING, Licence
from factloom.proof.claims import readings
from factloom.proof.claims.anchors import FAR, SERIES, Anchor, anchors_of, nearness
from factloom.proof.claims.hedges import fitted, rounding_of
from factloom.proof.claims.readings import Reading
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import parse_format

_HYPHEN = Word("-", glued=True)


class Licensed(NamedTuple):
    """The token `at` has `licence` as wording for `anchor`, or else for the row as a whole."""

    at: int
    licence: Licence
    anchor: Anchor | None


def word_of(token: Token, fact: Fact | None, sides: Sides) -> str:
    """A slot is wording too, if it prints a currency sign or puts one side's figure first."""
    if not isinstance(token, Slot):
        return token.text.lower() if token.text[-1].isalnum() or token.text in "%$£€¥" else ""
    pattern = None if token.refers else parse_format(token.format).pattern
    if pattern and pattern.prefix:
        return ANY_FIGURE + pattern.prefix
    sided = fact and token.field in sides.twins and not fact.entities and fact.value[:1].isdigit()
    return ANY_FIGURE if sided else ""


def field_served(anchor: Anchor | None, at: int) -> str:
    """The items of a series are told alike, whichever fields they have: words lead up to one, or trail it."""
    if anchor is None or not anchor.field.endswith(SERIES):
        return anchor.field if anchor else ""
    return LEADING if at <= anchor.start else TRAILING


def wording_places(
    sentence: Sentence, anchors: list[Anchor], sides: Sides, grammar: Grammar, among: Container[str] = ()
) -> Iterator[tuple[int, str, list[tuple[Anchor | None, float]]]]:
    """Each word that no claim has taken, and the anchors that it may be about, with their nearness.

    Nearness takes time, so a caller may ask for the words `among` some only.
    """
    template, facts = sentence.template, sentence.example.facts
    claimed = template.stated
    for at, token in enumerate(template.tokens):
        fills = sentence.fills[at]
        word = word_of(token, facts[fills[0]] if fills else None, sides)
        # The noun of "a {n}-bedroom flat" is not counted, as that of "{n} bedroom" is.
        if token.glued and word and at > 1 and template.tokens[at - 1] == _HYPHEN and not fills:
            word = "-" * any(a.figure and a.end == at - 1 for a in anchors) + word
        if not word or (among and word not in among):
            continue
        if at in claimed or word in grammar.articles or word in grammar.conjunctions:
            continue
        if fills:
            yield at, word, [(anchor, 1.0) for anchor in anchors if anchor.start == at]
        elif not anchors or word in grammar.gendered:
            yield at, word, [(None, 1.0)]
        else:
            weights = nearness(sentence, anchors, at, grammar.conjunctions)
            # A unit is its own figure's, and so is the name of a value that is said in words beside it.
            own = [a for a in anchors if a.end == at and a.figure] if token.glued else []
            if at - 1 in claimed or at + 1 in claimed:
                beside = (a for a in anchors if a.start in claimed and at in (a.start - 1, a.end))
                own += [a for a in beside if names_field(word, a.field)]
            weights = [float(anchor == own[0]) for anchor in anchors] if own else weights
            least = FAR * max(weights)
            yield at, word, [pair for pair in zip(anchors, weights, strict=True) if pair[1] >= least]


class LicenceReader:
    def __init__(self, licences: Sequence[Licence], sides: Sides, language: Language) -> None:
        self.licences = licences
        self._licences = {(licence.word, licence.field): licence for licence in licences}
        self._sides, self._language, self._grammar = sides, language, language.grammar
        self._empty = language.grammar.function_words - language.grammar.prepositions
        self._conditions = cache(self._parsed)
        self._words = {licence.word for licence in licences}
        self._conditional = {licence.word for licence in licences if licence.when}
        self._slips = {licence.word for licence in licences if licence.usual}
        self._narrowed = self._conditional | {licence.word for licence in licences if licence.like}

    def find(self, sentence: Sentence) -> list[Licensed]:
        """The words that have a licence where they stand. It may still be false of this row."""
        return self._find(sentence, self._words)

    def conditional(
        self, sentence: Sentence, narrowly: bool = False
    ) -> Iterator[tuple[Licensed, tuple[Condition, ...]]]:
        """Those of them that have conditions."""
        for word in self._find(sentence, self._narrowed if narrowly else self._conditional):
            if conditions := self.conditions(sentence, word, narrowly):
                yield word, conditions

    def _find(self, sentence: Sentence, among: set[str]) -> list[Licensed]:
        if not among:
            return []
        turned, anchors = self._sides.leads_with_second(sentence.template), anchors_of(sentence)
        found = []
        for at, word, near in wording_places(sentence, anchors, self._sides, self._grammar, among):
            best: tuple[float, Licensed] | None = None
            for anchor, weight in near:
                field = field_served(anchor, at)
                licence = self._licences.get((word, self._sides.twin(field) if turned else field))
                usable = licence and licence.side in ("", "second" if turned else "first")
                if licence and usable and (best is None or weight * licence.share > best[0]):
                    best = weight * licence.share, Licensed(at, licence, anchor)
            found += [best[1]] if best else []
        return found

    def read(self, sentence: Sentence, narrowly: bool) -> list[Reading]:
        """The words that depend on the row. `narrowly` also holds them to rows like their own."""
        facts, found = sentence.example.facts, []
        for (at, licence, anchor), conditions in self.conditional(sentence, narrowly):
            anchor = anchor if anchor and anchor.fact >= 0 else None
            about = facts[anchor.fact] if anchor else None
            failed = [condition for condition in conditions if not condition.holds(facts, about)]
            if narrowly and failed and licence.word in self._empty and not any(map(tells_number, failed)):
                continue  # The archive has "was" in another use here. Only its number could be wrong.
            present = {fact.field for fact in facts} if failed else set()
            tested = any(present.issuperset(condition.fields) for condition in failed)
            fault = readings.CONTRADICTS if tested else readings.LACKS if failed else ""
            field, fact = (anchor.field, anchor.fact) if anchor else (conditions[0].fields[0], -1)
            shown = tuple(failed) or conditions
            found.append(Reading(at, at + 1, field, fact, shown, fault=fault, words=(licence.word,)))
        if narrowly and self._slips:
            slips = (word.at for word in self._find(sentence, self._slips) if word.licence.usual)
            found += [Reading(at, at + 1, fault=readings.RARE) for at in slips]
        return found

    def conditions(self, sentence: Sentence, word: Licensed, narrowly: bool = False) -> tuple[Condition, ...]:
        """Those of its licence, for the side that leads this sentence and the figure that it prints."""
        licence, template = word.licence, sentence.template
        # "Scored" suits any of the `scorers`, whichever of them the archive happens to use it for.
        narrowly &= bool(licence.when) or not (
            "." in licence.field and akin(licence.word, list_of(licence.field))
        )
        if not (text := " and ".join(filter(None, (licence.when, licence.like * narrowly)))):
            return ()
        rounding = rounding_of(template.tokens[word.anchor.start], self._language) if word.anchor else None
        return self._conditions(text, self._sides.leads_with_second(template), rounding)

    def _parsed(self, text: str, turned: bool, rounding: Call | None) -> tuple[Condition, ...]:
        conditions = (self._sides.condition(c) if turned else c for c in parse_conditions(text))
        return briefly([fitted(condition, rounding) for condition in conditions])
