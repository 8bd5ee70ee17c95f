"""Words that are facts of their own: a name, a figure, a gender, a degree, a cause, speech."""

from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile

from factloom.archive.house_style import HouseStyle, first_word
from factloom.archive.licensing.labels import Labels
from factloom.archive.licensing.shares import ALWAYS, HABIT
from factloom.archive.syntax.parses import ancestors, is_clause
from factloom.core.conditions import Call, Compare, Condition, Constant, Has, OneOf, parse_conditions
from factloom.core.templates import Slot, Word
from factloom.languages import Grammar, Language
from factloom.model.lexicon import Licence
from factloom.proof.claims.anchors import anchors_of
from factloom.proof.claims.readings import GENDERED, NAMED, NUMBER, UNLICENSED
from factloom.proof.sentences import Fault, Sentence

# More words than these in quotes are speech.
_QUOTES, _TERM = frozenset('"“”„«»'), 3
# How many tokens after its figure the unit of a rate may stand: "5p a mile".
_RATE = 2


class OwnFacts:
    """`naming` are the fields that name things. A gendered `pronoun` may be that of a thing."""

    def __init__(
        self, labels: Labels, naming: Collection[str], style: HouseStyle, language: Language, pronoun: str
    ) -> None:
        self._pronoun, self._cardinals = pronoun, frozenset(language.numerals.cardinals[2:])
        self._language = language
        self._labels, self._naming, self._style, self._grammar = labels, naming, style, language.grammar

    def objection(self, sentence: Sentence, n: int, word: str, own: Licence | None, is_label: bool) -> str:
        """Why the word may not stay, if it is one of these and has not earned its place."""
        grammar, terms = self._grammar, sentence.template.terms
        # With a capital inside a sentence, it addresses the reader: "Sie".
        formal = n > 0 and word in grammar.pronouns and sentence.written(n, n + 1).istitle()
        # A label tells nobody's gender: "40 ms", "man of the match".
        if word in grammar.gendered and not (
            formal or (is_label and word not in grammar.referring) or grammar.is_impersonal(terms, n)
        ):
            decided = own or any(claim.start <= n < claim.end for claim in sentence.template.claims)
            return "" if decided or word == self._pronoun else GENDERED
        if self._is_one_unit(sentence, n) and not (own and own.when and _is_fixed(own)):
            return NUMBER
        if is_label:
            return ""
        if word in grammar.great | grammar.slight and not _is_bounded(sentence, n):
            return UNLICENSED  # "Edged" tells how near it was, though no field may.
        if _narrows_a_day(sentence, n) and not (own and (own.proven or own.rate >= ALWAYS)):
            return UNLICENSED
        if _is_a_cause(sentence, n, grammar) and not (own and own.rate >= ALWAYS):
            return UNLICENSED  # Figures show that sales fell, and never why.
        if _is_advised(sentence, n, grammar) and not (own and (own.proven or own.rate >= ALWAYS)):
            return UNLICENSED
        if own and own.when and word in self._cardinals and not _is_fixed(own):
            return NUMBER  # "Two years" is true of one value, and of no range around it.
        habit = own is not None and own.field not in ("", *self._naming) and own.rate >= HABIT
        if any(map(str.isdecimal, word)):
            return "" if own and self._labels.is_scale(sentence, n, habit) else NUMBER
        if self._is_name(sentence, n):
            # "ISBN {isbn}" labels a value; "in Norwich" says one.
            placed = n > 0 and terms[n - 1] in grammar.prepositions
            return "" if habit and not placed else NAMED
        return ""

    def _is_one_unit(self, sentence: Sentence, n: int) -> bool:
        """ "A mile from" gives a figure, where the "a mile" of "£2 a mile" only follows one."""
        terms, grammar = sentence.template.terms, self._grammar
        if not n or terms[n - 1] not in grammar.singulars or terms[n] in grammar.measures:
            return False
        if self._language.plural(terms[n]) not in self._language.contact.measures:
            return False
        return not any(one.figure and 0 < n - one.end <= _RATE for one in anchors_of(sentence))

    def _is_name(self, sentence: Sentence, n: int) -> bool:
        token = sentence.template.tokens[n]
        if not isinstance(token, Word) or token.text.islower() or self._style.is_common(token.text):
            return False
        if n == first_word(sentence) or self._grammar.capitalises_nouns:
            proper = sentence.syntax is not None and sentence.syntax[n].kind == "PROPN"
            return proper and not self._style.has_common_kin(token.text)
        return token.text.lower() != token.text


def _is_bounded(sentence: Sentence, n: int) -> bool:
    """Whether a word's conditions set a size, and not only which of two figures is more."""

    def sizes(test: Condition, of_an_item: bool) -> bool:
        if of_an_item and _is_a_place(test):
            return False
        if not isinstance(test, Compare):
            return not isinstance(test, Has)
        return test.sign == "=" or (
            isinstance(test.right, Constant) and bool(test.right.value) and test.sign != "!="
        )

    claims = (claim for claim in sentence.template.claims if claim.start <= n < claim.end)
    return any(sizes(test, bool(claim.entities)) for claim in claims for test in claim.conditions)


def _is_fixed(licence: Licence) -> bool:
    tests = parse_conditions(licence.when)
    return any(isinstance(test, OneOf) or (isinstance(test, Compare) and test.sign == "=") for test in tests)


def overstatements(sentence: Sentence, grammar: Grammar) -> Iterator[Fault]:
    """Words of degree within the wording for an item's place: "cruised to victory" says more than "first"."""
    for claim in (claim for claim in sentence.template.claims if claim.says and claim.entities):
        graded = (
            n
            for n in range(claim.start, claim.end)
            if sentence.template.terms[n] in grammar.great | grammar.slight
        )
        yield from (Fault(n, n + 1, UNLICENSED) for n in graded if not _is_bounded(sentence, n))


def _is_a_place(test: Condition) -> bool:
    """To be first of a list is not to be far ahead."""
    match test:
        case OneOf(values=("1",)) | Compare(left=Call(name="rank" | "ties" | "count" | "following")):
            return True
        case Compare(sign="=", right=Constant(value=1)):
            return True
    return False


def quotations(sentence: Sentence) -> Iterator[Fault]:
    """Nobody is known to have said the same of a new row. A value or a term in quotes is no speech."""
    terms = sentence.template.terms
    marks = [n for n, term in enumerate(terms) if term in _QUOTES]
    held = {n for start, end, _ in sentence.template.anchors for n in range(start, end)}
    for start, end in zip(marks[::2], marks[1::2], strict=False):
        if len(words := [n for n in range(start, end) if terms[n].isalpha() and n not in held]) > _TERM:
            yield Fault(words[0], words[-1] + 1, UNLICENSED)


def reported_speech(sentence: Sentence, grammar: Grammar) -> Iterator[Fault]:
    """The same holds without the marks, where what is reported is no fact: "{head} said she was pleased"."""
    parse, template = sentence.syntax or (), sentence.template
    referring = {at for at, slot in template.slots() if slot.refers}
    known = [start for start, *_ in template.anchors if start not in referring]
    known += [n for n, term in enumerate(template.terms) if term in grammar.directions]
    speaking = {
        node.head for n, node in enumerate(parse) if node.role in grammar.subject_roles and n in known
    }
    for top, node in enumerate(parse) if not sentence.is_vouched else ():
        if node.role in grammar.reported_roles and node.head in speaking and node.head < top:
            clause = [n for n in range(len(parse)) if top in ancestors(parse, n)]
            if {*clause}.isdisjoint(known):
                yield Fault(node.head, clause[-1] + 1, UNLICENSED)


def _is_advised(sentence: Sentence, n: int, grammar: Grammar) -> bool:
    """A thing that the reader is told to use, and that holds no value: "Take an umbrella on {day}"."""
    parse = sentence.syntax or ()
    if not parse or parse[n].head or parse[n].kind != "NOUN" or parse[n].role not in grammar.object_roles:
        return False
    commands = parse[0].kind == "VERB" and not is_clause(parse, grammar)
    return commands and not any(n in ancestors(parse, start) for start, *_ in sentence.template.anchors)


def _is_a_cause(sentence: Sentence, n: int, grammar: Grammar) -> bool:
    """A noun that is given as the reason for something, and holds no value: "hit by weak demand"."""
    parse, terms = sentence.syntax or (), sentence.template.terms
    if not parse or parse[n].kind != "NOUN":
        return False
    if any(n in ancestors(parse, start) for start, *_ in sentence.template.anchors):
        return False
    phrase = takewhile(lambda m: terms[m].isalpha() and not parse[m].finite, reversed(range(n)))
    return any(terms[m] in grammar.causal or parse[m].role in grammar.doer_roles for m in phrase)


def _narrows_a_day(sentence: Sentence, n: int) -> bool:
    """A noun straight after a weekday tells more than the date does: "on Friday night"."""
    before = sentence.template.tokens[n - 1] if n else None
    noun = sentence.syntax is not None and sentence.syntax[n].kind in ("NOUN", "PROPN")
    return noun and isinstance(before, Slot) and before.format.endswith("EEEE")


def owned_values(sentence: Sentence, grammar: Grammar) -> Iterator[tuple[int, str]]:
    """The place and field of each value that is said to be somebody's: "{name}, its {role},"."""
    terms = sentence.template.terms
    for at, slot in sentence.template.slots() if not sentence.is_vouched else ():
        apposed = at > 2 and terms[at - 2] == "," and bool(sentence.fills[at - 3])
        if apposed and terms[at - 1] in grammar.possessives and terms[at + 1 : at + 2] == (",",):
            yield at, slot.field


def bare_particles(sentence: Sentence, grammar: Grammar) -> Iterator[Fault]:
    """A preposition with no object is all that "are through" or "is off" says, and so needs a condition."""
    parse, terms = sentence.syntax or (), sentence.template.terms
    claimed = {n for claim in sentence.template.claims for n in range(claim.start, claim.end)}
    # Nor do two of them after a value, at the end: "{care} inside out."
    ending = [*takewhile(lambda n: terms[n] in grammar.function_words, reversed(range(len(terms) - 1)))]
    if ending[1:] and ending[-1] and sentence.fills[ending[-1] - 1] and claimed.isdisjoint(ending):
        yield from [Fault(ending[-1], ending[0] + 1, UNLICENSED)] * (
            terms[ending[-1]] in grammar.prepositions
        )
    for n, (verb, node) in enumerate(pairwise(parse), 1):
        predicate = verb.lemma == grammar.copula and node.head == n - 1 and node.kind == "ADP"
        alone = predicate and n not in claimed and all(other.head != n for other in parse)
        if alone and terms[n] in grammar.function_words - grammar.directions:
            ends = not terms[n + 1 :] or terms[n + 1] in grammar.prepositions or terms[n + 1] in ".,;"
            yield from [Fault(n, n + 1, UNLICENSED)] * ends
