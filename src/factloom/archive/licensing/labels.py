"""Words that claim nothing, since they only tell which value is meant: its name, its unit, its scale."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile

from factloom.archive.licensing.shares import ALWAYS, PREDICTED
from factloom.core.values import as_number
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.languages.stems import akin, dates_field, names_field, pieces
from factloom.model.lexicon import Licence
from factloom.model.records import Field
from factloom.proof.claims.anchors import Anchor
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of

# A word that describes names its field only within so many tokens of the value.
_BESIDE = 2
# A longer word than this that shares a stem with a field's name does not do so by chance.
_LONG = 6
# The letters of a name that is made of initials.
_INITIALS = 3
# So many uses make a compound.
_RECURRING = 3


class Labels:
    """Any sentence with a fact may name the `familiar` fields: "in the district" claims nothing."""

    def __init__(self, fields: Mapping[str, Field], familiar: Collection[str], language: Language) -> None:
        self._fields, self._familiar, self._grammar = fields, familiar, language.grammar
        self._figures = {word: str(number) for number, word in enumerate(language.numerals.cardinals)}
        book = phrase_book(language.code)
        # A column's name is often in English, whatever the language of the texts.
        self._translated = {name: book.translations(name) for name in fields}
        self._per = language.grammar.measures & language.grammar.prepositions
        self._in_full = {
            name: " ".join([book.label(name.rpartition(".")[2]).words, *field.in_full.values()])
            for name, field in fields.items()
        }
        self._units = language.units | language.splitter.units | language.grammar.dimensions | book.symbols
        self._stands_for = cache(self._is_another_name)
        self._moves = language.grammar.rises | language.grammar.falls

    def names(self, sentence: Sentence, n: int, word: str, anchors: Sequence[Anchor], says: bool) -> bool:
        """A word that describes does so only beside its value: "2 full baths", but not "full of charm"."""
        parse = sentence.syntax
        if word.replace(",", "").isdecimal():
            # The digits of a name label that field's own figure alone: "0-60 in {time_0_60}".
            return any(a.figure and names_field(word, a.field) for a in anchors)
        if any(self._tells_which(word, a) or self._stands_for(word, a.field) for a in anchors):
            return True
        # "Pre-tax", of `pretax_profit`
        terms = sentence.template.terms
        if terms[n + 1 : n + 2] == ("-",) and any(
            "".join(terms[n : n + 3 : 2]) in pieces(a.field) for a in anchors
        ):
            return True
        # "{defence} defended"
        if parse and any(
            parse[a.start].head == n > a.start and not a.figure and akin(word, a.field) for a in anchors
        ):
            return True
        # With no parse, another form of the name may lead up to the value: "основанный в {год_основания}".
        if (
            not parse
            and len(word) > _LONG
            and any(0 < a.start - n <= _BESIDE and akin(word, a.field) for a in anchors)
        ):
            return True
        if parse and parse[n].kind == "ADJ" and parse[parse[n].head].kind != "NOUN":
            near = (a for a in anchors if a.start - _BESIDE <= n <= a.end + _BESIDE)
            return any(names_field(word, anchor.field) for anchor in near)
        # "Has risen" makes a claim, though some other field may be called `largest_rise`.
        claims = word in self._moves or (parse and parse[n].kind == "VERB")
        unprinted = () if claims else (*_compared(sentence), *(self._familiar if says else ()))
        fields = (*(anchor.field for anchor in anchors), *unprinted)
        return any(names_field(word, field) for field in fields)

    def says_which(self, sentence: Sentence, n: int, anchors: Sequence[Anchor]) -> bool:
        """Whether it is the label of a figure, or of the subject: "{captain} was named captain"."""
        word, parse, subjects = sentence.template.terms[n], sentence.syntax, self._grammar.subject_roles
        own = (a for a in anchors if a.figure or (parse and a.start < n and parse[a.start].role in subjects))
        return any(self._tells_which(word, a) or names_field(word, a.field) for a in own)

    def titles(self, sentence: Sentence, anchors: Sequence[Anchor]) -> Iterator[int]:
        """The words straight before a value that tell what it is, as its field's name does in short.

        "Chief executive {ceo}", "Headteacher {head}". A code has no qualities, so any noun only labels it.
        """
        terms, parse = sentence.template.terms, sentence.syntax or ()
        for at, field in ((a.start, a.field) for a in anchors if a.start and sentence.fills[a.start]):
            words, name = [word for word in terms[max(0, at - 2) : at] if word.isalpha()], field.lower()
            if words[1:] and len(name) == _INITIALS and name.startswith(words[0][0] + words[1][0]):
                yield from (at - 2, at - 1)
            elif parse and parse[at - 1].kind in ("NOUN", "PROPN") and not sentence.fills[at - 1]:
                is_code = field in self._fields and self._fields[field].kind == "code"
                yield from [at - 1] * (is_code or (len(name) > _INITIALS and terms[at - 1].startswith(name)))

    def measuring(
        self, sentence: Sentence, anchors: Sequence[Anchor], licences: Mapping[int, Licence]
    ) -> set[int]:
        """The units that follow a figure, and its scale or base: "sq ft", "out of 10", "per 1,000 people"."""
        terms = sentence.template.terms
        ends = [anchor.end for anchor in anchors if anchor.figure]
        after = (range(end + (terms[end : end + 1] == ("-",)), len(terms)) for end in ends)
        units = {n for places in after for n in takewhile(lambda n: terms[n] in self._units, places)}
        usual = {n for n, own in licences.items() if own.rate >= PREDICTED}
        tops = {n for n in licences if terms[n].isdecimal() and self.is_scale(sentence, n, habit=n in usual)}
        tokens = sentence.template.tokens
        glued = {
            n for n in ends if n < len(terms) and tokens[n].glued and (terms[n].isalpha() or terms[n] == "%")
        }
        ranks = {at for at, slot in sentence.template.slots() if format_of(slot).ordinal}
        kinds = {n for unit in units | glued | ranks for n in self._of_what(sentence, unit)}
        # "£200 a tonne"
        links = (n for n in (*ends, *(unit + 1 for unit in units)) if n + 1 < len(terms))
        per = self._per | self._grammar.singulars
        kinds |= {n + 1 for n in links if terms[n] in per and terms[n + 1] in self._units}
        rated = (n for n in usual if terms[n][0].isdigit() and terms[n - 1] in self._per)
        bases = {n + step for n in rated if any(end < n for end in ends) for step in (0, 1)} & licences.keys()
        return (units & licences.keys()) | tops | bases | (({n + 1 for n in tops} | kinds) & usual)

    def heading(self, sentence: Sentence, licences: Mapping[int, Licence]) -> set[int]:
        """The nouns before a colon and a value, if usual or like its name: "Diagnosis: {fault}"."""
        terms, parse = sentence.template.terms, sentence.syntax
        colon = terms.index(":") if ":" in terms[1 : _BESIDE + 1] else 0
        label = [licences.get(n) for n in range(colon) if not parse or parse[n].kind in ("NOUN", "PROPN")]
        own = [one for one in label if one and one.word not in self._grammar.opinions]
        led = len(own) == colon and any(sentence.fills[colon + 1 : colon + 3])
        known = any(one.rate >= PREDICTED or self.is_of(one.word, one.field) for one in own)
        return {*range(colon)} if led and known else set()

    def _of_what(self, sentence: Sentence, unit: int) -> Iterator[int]:
        """The one noun that a small word brings in after a unit or a rank: "p a unit", "3rd in the table"."""
        terms, grammar = (*sentence.template.terms, ".", "."), self._grammar
        # "{n} minutes away", "{n} minutes' walk away"
        parse, owned = sentence.syntax or (), terms[unit + 1] in ("'", "’")
        last = unit + 1 + 2 * owned
        if parse[last:] and parse[last].kind == "ADV" and not terms[last + 1][0].isalnum():
            yield last
        yield from [unit + 2] * owned
        if terms[unit] == "%" and terms[unit + 1] in grammar.partitives:
            # A share tells nothing without its whole: "% of household waste".
            yield from takewhile(lambda n: parse[n].kind == "NOUN", range(unit + 2, len(parse)))
        if terms[unit + 1] in grammar.prepositions - grammar.accompanying | grammar.singulars:
            noun = unit + 2 + (terms[unit + 2] in grammar.articles)
            ends = not terms[noun + 1][0].isalnum() or terms[noun + 1] in grammar.conjunctions
            ends &= not any(sentence.fills[noun + 1 : noun + 2])  # "Of sturdy {material}"
            yield from [noun] * (ends and terms[noun].isalpha())

    def is_scale(self, sentence: Sentence, n: int, habit: bool) -> bool:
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

    def is_of(self, word: str, field: str) -> bool:
        """Whether it is, or is like, a word of the field's name."""
        name = f"{field.rpartition('.')[2]} {self._in_full.get(field, '')}"
        return akin(word, name) or names_field(word, name) or word in self._translated.get(field, ())

    def _is_another_name(self, word: str, field: str) -> bool:
        meant = {*self._grammar.synonyms.get(word, "").split()}
        same = bool(meant) and meant.issubset(pieces(field))
        return same or word in self._translated.get(field, ()) or self._spells_out(word, field)

    def _spells_out(self, word: str, field: str) -> bool:
        """Whether the field's name has it cut short: the "national" of `nat_rate`, "statewide" of `state`."""
        if any(word.startswith(part) and len(word) > len(part) >= _LONG - 1 for part in pieces(field)):
            return True
        return names_field(word, self._in_full.get(field, "")) and not names_field(word, field)

    def _tells_which(self, word: str, anchor: Anchor) -> bool:
        """Whether it is the whole name of a figure's field, or tells the same time as that name."""
        if not anchor.figure:
            return False
        whole = len(pieces(anchor.field)) == 1 and names_field(word, anchor.field)
        return whole or dates_field(word, anchor.field, self._grammar.earlier)


def _compared(sentence: Sentence) -> Iterator[str]:
    """The fields that its words hold against each other: "Labour leads" is about `labour`."""
    return (
        field for test in sentence.template.conditions() if len(test.fields) == 2 for field in test.fields
    )


def label_compounds(sentences: Sequence[Sentence], fields: Mapping[str, Field]) -> set[tuple[str, ...]]:
    """A noun with the slot that is hardly ever printed without it: "flood {severity}".

    One value may have a noun of its own, if that is a common word of the archive: "planning committee".
    """
    printed: Counter[object] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    values: dict[tuple[str, str], set[str]] = defaultdict(set)
    uses = Counter(term for sentence in sentences for term in sentence.template.terms)
    for sentence in sentences:
        parse, terms = sentence.syntax or (), sentence.template.terms
        for at, slot in sentence.template.slots():
            key = sentence.example.facts[sentence.fills[at][0]].key
            printed.update((slot.field, (slot.field, key)))
            if at and parse and parse[at - 1].head == at and parse[at - 1].kind == "NOUN":
                pairs[terms[at - 1], slot.field] += 1
                values[terms[at - 1], slot.field].add(key)

    def is_bound(noun: str, field: str, count: int) -> bool:
        key, *others = values[noun, field]
        usual = PREDICTED * fields[field].rows
        own = not others and count == printed[field, key] and uses[noun] - count >= usual
        return count >= _RECURRING and (own or count >= max(ALWAYS * printed[field], usual))

    return {(noun, f"{{{field}}}") for (noun, field), count in pairs.items() if is_bound(noun, field, count)}
