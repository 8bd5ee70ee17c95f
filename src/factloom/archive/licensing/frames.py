"""Find the words of a sentence that have no licence. The burden of proof is on the word.

A word that spells a value, or says one in other words, has its licence already. Any other needs one of:

Condition  A feature of the row predicts it, and it is usual where that holds: "routed", "evening".
Frame      It names the field. Or the archive has it with the field in unlike rows, and it either
           joins the subject to the value ("is located in") or is the field's habit ("a year ago").

A word off the way from subject to value adds something of its own. It stays only if nearly every text has
it, or as part of a phrase that tells how the value is measured ("over the past year"). A sentence with no
fact needs a condition: only an editor can tell that it is always true.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile

from factloom.archive.attribution import content_words
from factloom.archive.house_style import HouseStyle
from factloom.archive.licensing.expressions import Expressions
from factloom.archive.licensing.extras import Extras
from factloom.archive.licensing.joining import VERBS, Way, way_of
from factloom.core.conditions import Compare, Condition, Constant, Has, OneOf, parse_conditions
from factloom.core.templates import Slot, Word
from factloom.core.values import as_number
from factloom.languages import Grammar, Language
from factloom.languages.plain import phrase_book
from factloom.model.lexicon import Licence
from factloom.model.records import Field
from factloom.proof.claims.anchors import Anchor, anchors_of
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.claims.readings import GENDERED, NAMED, NUMBER, OPINION
from factloom.proof.claims.stems import dates_field, names_field, pieces
from factloom.proof.sentences import Fault, Sentence
from factloom.proof.values.matches import spread
from factloom.spelling.formats import format_of

NEGATION = "a denial that no field supports"
UNGROUNDED = "a link to another statement, which a new text may lack"
UNLICENSED = "wording that no field accounts for"

# The share of a field's mentions that makes a word its habit. A word off the way needs more, unless its
# own figure predicts it: then a share that leaves room for its synonyms will do.
HABIT, ALWAYS, _PREDICTED = 0.5, 0.75, 0.25
# More words than these in quotes are speech.
_QUOTES, _TERM = frozenset('"“”„«»'), 3
# A word must recur in this many rows for each square root of its field's mentions, so that a slip which
# a large archive repeats is still one.
_RECURRING = 0.4
_BESIDE, _REACH = 2, 4
# So many sentences with a word in one setting, among a sample of the archive's, settle it for the others.
_UPHELD, _SAMPLE = 3, 1000

Setting = tuple[str, ...]


class Frames:
    """`naming` are the fields that name things."""

    def __init__(
        self,
        reader: LicenceReader,
        language: Language,
        style: HouseStyle,
        naming: Collection[str],
        fields: Mapping[str, Field],
        sentences: Sequence[Sentence],
    ) -> None:
        grammar = language.grammar
        self.reader, self._grammar, self._style = reader, grammar, style
        self._figures = {word: str(number) for number, word in enumerate(language.numerals.cardinals)}
        self._ordinals = {word: place for place, word in enumerate(language.numerals.ordinals)}
        self._measures = language.contact.measures | language.splitter.units | grammar.dimensions
        self._naming, self._fields = naming, fields
        self._extras, self._expressions = Extras(sentences, grammar), Expressions(sentences, grammar)
        self._said = {
            name: 1.0 if field.unless else field.said / field.rows for name, field in fields.items()
        }
        # A field called `winner` has said who beat whom.
        book = phrase_book(language.code)
        self._outcomes = {name for name in fields if book.is_a("outcome", book.label(name).words)}
        self._printed = {
            slot.field
            for s in sentences
            for _, slot in s.template.slots()
            if fields[slot.field].kind in ("name", "words")
        }
        # "In the district" claims nothing of a row that has one, as "with a garage" would.
        self._open = [
            name for name, field in fields.items() if not field.closed and self._said[name] >= HABIT
        ]
        self._never_small = (
            dict.fromkeys(grammar.contrasts | grammar.backward, UNGROUNDED)
            | dict.fromkeys(grammar.negations, NEGATION)
            | dict.fromkeys(grammar.opinions, OPINION)
            | dict.fromkeys(grammar.number_words, NUMBER)
        )

        verdicts: dict[Setting, Counter[bool]] = defaultdict(Counter)
        for sentence in spread(sentences, _SAMPLE):
            faulty = {fault.start for fault in self._judged(sentence)}
            for n, _ in content_words(sentence, grammar):
                verdicts[_setting(sentence, n)][n in faulty] += 1
        self._upheld = {
            key for key, own in verdicts.items() if key and own[False] >= max(_UPHELD, 2 * own[True])
        }

    def faults(self, sentence: Sentence) -> Iterator[Fault]:
        """A parse can go astray, so a word is not faulted where it leads to its value as it mostly may."""
        found = self._judged(sentence)
        return (f for f in found if f.reason != UNLICENSED or _setting(sentence, f.start) not in self._upheld)

    def _judged(self, sentence: Sentence) -> Iterator[Fault]:
        grammar = self._grammar
        anchors, words = anchors_of(sentence), dict(content_words(sentence, grammar))
        licences = {found.at: found.licence for found in self.reader.find(sentence)}
        facts = [anchor for anchor in anchors if anchor.field not in self._naming]
        named = {
            n for n, word in words.items() if self._names_a_field(sentence, n, word, anchors, bool(facts))
        }
        # A sentence that prints no more than a name says something only if a condition tells what.
        # Between two names, several words may share the work: "{home} edge past {away}".
        least = _PREDICTED if len({anchor.field for anchor in anchors}) > 1 else HABIT
        predicted = any(
            own.proven and own.rate >= (least if own.own else ALWAYS)
            for own in licences.values()
            if not (self._is_told_by_a_gap(sentence, own) or self._is_told_by_a_sort(own))
        )
        says = bool(facts) or predicted or (bool(anchors) and self._introduces(sentence))
        named |= self._units(sentence, anchors) & licences.keys()
        # The top of a scale, and what it is counted in: "out of 10 points".
        for n in (
            n for n, own in licences.items() if words.get(n, "").isdecimal() and own.rate >= _PREDICTED
        ):
            if self._is_scale(sentence, n, habit=True):
                named |= {m for m in (n, n + 1) if m in licences and licences[m].rate >= _PREDICTED}
        usual = {n for n, own in licences.items() if says and self._is_usual(own, sentence)}
        measures = {n for n, word in words.items() if facts and word in grammar.measures and n in licences}
        labels = [
            n
            for n, word in words.items()
            if any(
                a.figure and n in named and (_is_label(word, a, grammar) or names_field(word, a.field))
                for a in facts
            )
        ]
        way = way_of(sentence, anchors, facts or (anchors if says else []), labels, grammar)
        settled = {way.phrases.get(n, n) for n in usual | named | measures}
        joining = way.joining | (_lone_nouns(sentence, words, way) if sentence.example.row.marks else set())
        joining |= self._expressions.completing(sentence, joining)
        for n, word in words.items():
            own = licences.get(n)
            if reason := self._forbidden(sentence, n, word, own, n in named):
                yield Fault(n, n + 1, reason)
                continue
            along = own and own.rows > 2 and way.phrases.get(n) in settled and word not in grammar.opinions
            along = along and not self._extras.is_optional(sentence, n)
            if word in grammar.number_words and own and self._is_scale(sentence, n, n in usual):
                continue
            if word in self._ordinals and (places := _places(sentence, n)):
                if f"= {self._ordinals[word]}" not in places:
                    yield Fault(n, n + 1, NUMBER)
                continue
            if own and own.when and word in grammar.directions and _leads_to_a_change(sentence, n):
                continue
            if n in named | usual | measures or along or word in grammar.gendered:
                continue
            if word in self._never_small or not (n in joining and self._joins(sentence, n, word, own)):
                yield Fault(n, n + 1, self._never_small.get(word, UNLICENSED))
        yield from (Fault(n, n + 1, UNLICENSED) for n in self._extras.find(sentence))
        yield from _quotations(sentence)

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

    def _names_a_field(
        self, sentence: Sentence, n: int, word: str, anchors: Sequence[Anchor], says: bool
    ) -> bool:
        """A word that describes does so only beside its value: "2 full baths", but not "full of charm"."""
        if word.replace(",", "").isdecimal():
            # The digits of a name label that field's own figure alone: "0-60 in {time_0_60}".
            return any(a.figure and names_field(word, a.field) for a in anchors)
        if any(_is_label(word, anchor, self._grammar) for anchor in anchors):
            return True
        if (
            sentence.syntax
            and sentence.syntax[n].kind == "ADJ"
            and sentence.syntax[sentence.syntax[n].head].kind != "NOUN"
        ):
            return any(
                names_field(word, a.field) for a in anchors if a.start - _BESIDE <= n <= a.end + _BESIDE
            )
        # "Has risen" makes a claim, though some other field may be called `largest_rise`.
        claims = word in self._grammar.rises | self._grammar.falls
        claims |= sentence.syntax is not None and sentence.syntax[n].kind == "VERB"
        fields = (*(anchor.field for anchor in anchors), *(self._open if says and not claims else ()))
        return any(names_field(word, field) for field in fields)

    def _units(self, sentence: Sentence, anchors: Sequence[Anchor]) -> set[int]:
        """The units that follow a figure: "sq ft"."""
        terms = sentence.template.terms
        after = (range(anchor.end, len(terms)) for anchor in anchors if anchor.figure)
        return {n for places in after for n in takewhile(lambda n: terms[n] in self._measures, places)}

    def _is_usual(self, licence: Licence, sentence: Sentence) -> bool:
        if sentence.example.row.marks and licence.field not in ("", *self._naming):
            # Whoever marked "former [POST …]" put the word's sense in the tag.
            return licence.rate >= _PREDICTED / 2
        if licence.proven:
            return licence.rate >= (_PREDICTED if licence.own else ALWAYS)
        # A figure may come twice in a sentence, and its label once: "a 5% rise in net profit to £2m".
        field = self._fields.get(licence.field)
        rate = max(
            licence.rate, licence.rows / field.said if field and field.kind == "number" and field.said else 0
        )
        # A field that texts give mostly in one stock sentence does not vouch for the rest of that sentence.
        return rate >= ALWAYS and rate * self._said.get(licence.field, 1.0) >= HABIT

    def _introduces(self, sentence: Sentence) -> bool:
        """ "{name} is a cabinet", where nearly every text opens so, tells what the archive is about."""
        parse = () if sentence.position else sentence.syntax or ()
        verbs = [node.lemma for node in parse if node.kind in VERBS]
        return verbs == [self._grammar.copula] and all(node.kind != "ADP" for node in parse)

    def _forbidden(self, sentence: Sentence, n: int, word: str, own: Licence | None, named: bool) -> str:
        """A name, a figure or a gender is a fact of its own, however common it is."""
        habit = own is not None and own.field not in ("", *self._naming) and own.rate >= HABIT
        # With a capital inside a sentence, it addresses the reader: "Sie".
        formal = n > 0 and word in self._grammar.pronouns and sentence.written(n, n + 1).istitle()
        impersonal = formal or self._grammar.is_impersonal(sentence.template.terms, n)
        if word in self._grammar.gendered and not impersonal:
            return "" if own else GENDERED
        if named:
            return ""
        if word in self._grammar.great | self._grammar.slight and not _is_bounded(sentence, n):
            return UNLICENSED  # "Edged" tells how near it was, though no field may.
        if _narrows_a_day(sentence, n) and not (own and (own.proven or own.rate >= ALWAYS)):
            return UNLICENSED
        if any(map(str.isdecimal, word)):
            return "" if own and self._is_scale(sentence, n, habit) else NUMBER
        if self._is_name(sentence, n):
            # "ISBN {isbn}" labels a value; "in Norwich" says one.
            placed = n > 0 and sentence.template.terms[n - 1] in self._grammar.prepositions
            return "" if habit and not placed else NAMED
        return ""

    def _joins(self, sentence: Sentence, n: int, word: str, own: Licence | None) -> bool:
        if sentence.example.row.marks:
            # Whoever marked a text left these words as the frame of its facts, however rare they are.
            return True
        if own is None or not (own.proven or own.rows >= _RECURRING * math.sqrt(own.sites)):
            return False
        decided = own.when or _places(sentence, n) or not self._outcomes.isdisjoint(sentence.template.says)
        if word in self._grammar.rises | self._grammar.falls and not decided:
            return False  # "reduced to {price}", where no field tells from what
        if (
            not (own.proven or own.when)
            and own.rows < _PREDICTED * own.sites
            and self._is_only_dated(sentence, n, own)
        ):
            return False
        if not own.proven and self._extras.is_optional(sentence, n):
            return False
        if word not in self._grammar.loaded or own.proven:
            return True
        hedges = any(anchor.start == n + 1 and anchor.figure for anchor in anchors_of(sentence))
        return own.rows > 2 and not hedges and not self._extras.is_particular(sentence, n)

    def _is_only_dated(self, sentence: Sentence, n: int, own: Licence) -> bool:
        """Anything can happen on a Saturday. So a date vouches for no verb but its usual one."""
        field, parse = self._fields.get(own.field), sentence.syntax
        return bool(field and field.kind == "date" and parse and parse[n].kind == "VERB")

    def _is_scale(self, sentence: Sentence, n: int, habit: bool) -> bool:
        """Whether a number is the top of the scale that the value before it is given on.

        It is if the field's values reach it and go no further, or if it is the field's `habit`.
        """
        terms, small = sentence.template.terms, self._grammar.small_words | {"/", "-"}
        at = next((m for m in range(n - 1, -1, -1) if terms[m] not in small), n)
        if not (at < n and sentence.fills[at]) or set(terms[at + 1 : n]) <= {"-"}:
            return False
        fact = sentence.example.facts[sentence.fills[at][0]]
        value, top = as_number(fact.value), as_number(self._figures.get(terms[n], terms[n]))
        reached = top in map(as_number, self._fields[fact.field].span[1:])
        return value is not None and top is not None and value <= top and (habit or reached)

    def _is_name(self, sentence: Sentence, n: int) -> bool:
        token = sentence.template.tokens[n]
        if not isinstance(token, Word) or token.text.islower() or self._style.is_common(token.text):
            return False
        if n == 0 or self._grammar.capitalises_nouns:
            return sentence.syntax is not None and sentence.syntax[n].kind == "PROPN"
        return token.text.lower() != token.text


def _is_label(word: str, anchor: Anchor, grammar: Grammar) -> bool:
    """Whether a word tells which figure this is: it is the field's whole name, or tells the same time."""
    whole = len(pieces(anchor.field)) == 1 and names_field(word, anchor.field)
    return anchor.figure and (whole or dates_field(word, anchor.field, grammar.earlier))


def _leads_to_a_change(sentence: Sentence, n: int) -> bool:
    """In "up {change}%", the slot prints only a rise, and so vouches for the word."""
    following = sentence.template.tokens[n + 1 : n + 2]
    return any(isinstance(token, Slot) and format_of(token).sign for token in following)


def _is_bounded(sentence: Sentence, n: int) -> bool:
    """Whether a word's conditions set a size, and not only which of two figures is more."""

    def sizes(test: Condition) -> bool:
        if not isinstance(test, Compare):
            return not isinstance(test, Has)
        return test.sign == "=" or (
            isinstance(test.right, Constant) and bool(test.right.value) and test.sign != "!="
        )

    claims = (claim for claim in sentence.template.claims if claim.start <= n < claim.end)
    return any(sizes(test) for claim in claims for test in claim.conditions)


def _quotations(sentence: Sentence) -> Iterator[Fault]:
    """Nobody is known to have said the same of a new row. A value or a term in quotes is no speech."""
    terms = sentence.template.terms
    marks = [n for n, term in enumerate(terms) if term in _QUOTES]
    held = {n for start, end, _ in sentence.template.anchors for n in range(start, end)}
    for start, end in zip(marks[::2], marks[1::2], strict=False):
        if len(words := [n for n in range(start, end) if terms[n].isalpha() and n not in held]) > _TERM:
            yield Fault(words[0], words[-1] + 1, UNLICENSED)


def _places(sentence: Sentence, n: int) -> list[str]:
    """What a word's conditions ask of an item's place in its list: "= 3"."""
    tests = (str(test) for claim in sentence.template.claims if claim.start == n for test in claim.conditions)
    return [test.rpartition(") ")[2] for test in tests if test.startswith("rank(")]


def _setting(sentence: Sentence, n: int) -> Setting:
    """The terms from a word to the slot that soon follows it, if one does."""
    ahead = sentence.template.terms[n : n + _REACH + 1]
    return next(
        (ahead[: at + 1] for at, term in enumerate(ahead) if term[0] == "{" and "," not in ahead[:at]), ()
    )


def _narrows_a_day(sentence: Sentence, n: int) -> bool:
    """A noun straight after a weekday tells more than the date does: "on Friday night"."""
    before = sentence.template.tokens[n - 1] if n else None
    noun = sentence.syntax is not None and sentence.syntax[n].kind in ("NOUN", "PROPN")
    return noun and isinstance(before, Slot) and before.format.endswith("EEEE")


def _lone_nouns(sentence: Sentence, words: Collection[int], way: Way) -> set[int]:
    """In a marked text, a phrase of one noun that was left unmarked only points back: "of the company"."""
    parse, sizes = sentence.syntax or (), Counter(way.phrases.get(n) for n in words)
    return {n for n in words if parse and parse[n].kind == "NOUN" and sizes[way.phrases.get(n, -1)] == 1}
