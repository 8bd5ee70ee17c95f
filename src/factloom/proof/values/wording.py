"""Find the values that a text gives in words: as they stand, loosely, by a code's wording, or shortened."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rapidfuzz import fuzz

from factloom.core.facts import Fact, Link
from factloom.core.templates import SHORT_NAME
from factloom.core.values import as_moment, as_number
from factloom.languages import Language
from factloom.proof.sentences import Example
from factloom.proof.values.figures import Figure
from factloom.proof.values.loose import LooseText, Range, head_of
from factloom.proof.values.matches import Kind, Match, is_flag, lowered, occurrences, overlaps
from factloom.spelling.names import short_name, unbracketed, without_legal_form
from factloom.spelling.speller import group_of
from factloom.spelling.tables import NumberReading

Aliases = Mapping[str, Mapping[str, Sequence[str]]]

# The way of a reading that takes a part of a name for the whole.
IN_PART = "in part"

_MARKS = re.compile(r"[^\w&]|_")
_MEASURE = re.compile(r"(\S+) \((\D+)\)")
_BEFORE, _AFTER = re.compile(r"(\w+)\.? $"), re.compile(r"[ -](\w+)")
# A code this short is also a word in lower case: IN, OR, US.
_LONGEST_CODE = 3
_SAME_UNIT = 75


def is_name(fact: Fact) -> bool:
    """Whether it is given in words, as against a number, a date or yes and no."""
    value = fact.value
    return not is_flag(fact) and not (
        value[-1].isdigit() and (as_number(value) is not None or as_moment(value))
    )


class WordedText:
    def __init__(self, example: Example, language: Language) -> None:
        self.text, self.facts, self._language = example.text, example.facts, language
        self.lower = lowered(self.text)

    @cached_property
    def loose(self) -> LooseText:
        return LooseText(self.text, self._language)

    @cached_property
    def _letters(self) -> str:
        return _MARKS.sub("", self.lower)

    def _may_spell(self, value: str) -> bool:
        """A quick test, which spares most texts the slow one."""
        letters = _MARKS.sub("", value.lower())
        plain = letters.isascii() and self._letters.isascii() and "&" not in letters + self._letters
        return not plain or letters in self._letters

    def exact(self) -> list[Match]:
        found = []
        for n, fact in enumerate(self.facts):
            value = fact.value
            if not is_flag(fact):
                cased = len(value) <= _LONGEST_CODE and value.isupper() and self.lower != self.text
                places = occurrences(value, self.text) if cased else occurrences(lowered(value), self.lower)
                found += [Match(start, end, (n,), NumberReading(fact.field)) for start, end in places]
        return found

    def respelled(self, exact: Sequence[Match], aliases: Aliases) -> list[Match]:
        """The whole value in another spelling. Slips pass only in triples, whose entities are mere labels."""
        found: list[Match] = []
        said = {match.fills[0] for match in exact}
        for n, fact in enumerate(self.facts):
            linked = fact.link is Link.TRIPLE
            if (n in said and not linked) or not is_name(fact):
                continue
            places = [*self.loose.spelled(fact.value)] if self._may_spell(fact.value) else []
            if not linked:
                plural = lowered(self._language.plural(fact.value))
                if plural != lowered(fact.value) and (plurals := list(occurrences(plural, self.lower))):
                    found += self._matches(n, plurals, Kind.PLURAL)
                    continue
                if not places and (firm := without_legal_form(fact.value, self._language)) != fact.value:
                    places += self.loose.spelled(firm)
            others = aliases.get(group_of(fact), {}).get(fact.key, ())
            if linked and not places and n not in said:
                places += self.loose.misspelled(fact.value)
            places += (place for alias in others for place in occurrences(alias, self.lower))
            if linked and not places and n not in said:
                places += (place for alias in others for place in self.loose.misspelled(alias))
            known = [(match.start, match.end) for match in exact if match.fills[0] == n]
            found += self._matches(n, [place for place in dict.fromkeys(places) if place not in known])
        return found

    def partial(
        self, found: Sequence[Match], figures: Sequence[Figure], wanted: Sequence[int]
    ) -> list[Match]:
        """Parts of names, in the text that `found` leaves free. Longer names choose first."""
        said = {self.facts[n].value for match in found for n in match.fills}
        taken = [(match.start, match.end) for match in found]
        by_value: dict[str, list[int]] = {}
        for n in wanted:
            by_value.setdefault(self.facts[n].value, []).append(n)
        more: list[Match] = []
        for value in sorted(by_value, key=lambda value: (value in said, -len(value))):
            if measure := _MEASURE.fullmatch(value):
                places = list(self._measured(measure[1], measure[2], figures))
            else:
                places = []
            if not places and value not in said:
                places = list(self.loose.in_part(value, taken))
            elif not places:
                more += self._widened(found, by_value[value])
            if (head := head_of(value)) != value and not head[0].isdigit():
                places += self.loose.spelled(head)
            for start, end in (*places, *self.loose.initials(value)):
                if all(end <= first or last <= start for first, last in taken):
                    taken.append((start, end))
                    more += [match for n in by_value[value] for match in self._matches(n, [(start, end)])]
        return more

    def _widened(self, found: Sequence[Match], own: Sequence[int]) -> Iterator[Match]:
        """A known spelling may be only a piece of the name as written here, and leave the rest behind."""
        loose = [(m.start, m.end) for m in found if m.fills[0] == own[0] and m.kind is Kind.LOOSE]
        taken = [(m.start, m.end) for m in found if (m.start, m.end) not in loose]
        for start, end in self.loose.in_part(self.facts[own[0]].value, taken) if loose else ():
            if any(start <= first and last <= end and last - first < end - start for first, last in loose):
                yield from (match for n in own for match in self._matches(n, [(start, end)]))

    def shortened(self, found: Sequence[Match], n: int) -> Iterator[Match]:
        """The short forms of a name, on their own, after the name in full."""
        fact = self.facts[n]
        named = min((match.end for match in found if match.fills == (n,)), default=None)
        if named is None:
            return
        for short in self._short_forms(fact):
            uncased = self.lower == self.text or short.isupper()
            for start, end in occurrences(lowered(short), self.lower):
                free = start > named and not overlaps(start, end, found)
                if free and (uncased or self.text[start] == short[0]) and self._alone(start, end, found):
                    yield Match(start, end, (n,), NumberReading(fact.field, derive=SHORT_NAME), Kind.SHORT)

    def excerpted(self, found: Sequence[Match], n: int) -> list[Match]:
        """The first or last words of a name that the text never has whole: "Sport", of "1.4 Turbo Sport"."""
        words = self.facts[n].value.split()
        ends = (part for size in range(len(words) - 1, 0, -1) for part in (words[-size:], words[:size]))
        for part in () if any(n in match.fills for match in found) else map(" ".join, ends):
            named = part != part.lower() and part.lower() not in self._language.grammar.small_words
            for start, end in occurrences(part, self.text) if named else ():
                # After a value, a capital is no sentence's own.
                follows = overlaps(start - 2, start - 1, found) and not overlaps(start, end, found)
                after = _AFTER.match(self.text, end)
                if follows and not (after and after[1][0].isupper() and not overlaps(*after.span(1), found)):
                    return self._matches(n, [(start, end)])
        return []

    def _short_forms(self, fact: Fact) -> list[str]:
        """The one that a rule gives; and, but for a triple's entity, the name less its last word."""
        full = unbracketed(fact.value)
        forms = [short_name(full, self._language)]
        lead = full.rpartition(" ")[0]
        if fact.link is not Link.TRIPLE and lead.istitle() and lead[-1].isalpha():
            shared = any(other.value.startswith(lead) and other.value != fact.value for other in self.facts)
            forms += [lead] * (not shared and lead.lower() not in self._language.grammar.small_words)
        return [form for form in dict.fromkeys(forms) if form != full]

    def coded(
        self,
        field: str,
        codes: Mapping[str, str],
        phrases: re.Pattern[str],
        near: Mapping[str, Sequence[str]],
    ) -> Iterator[Match]:
        """`phrases` finds the wording of every code, so that one is never read inside another's."""
        own = [(n, fact.key) for n, fact in enumerate(self.facts) if fact.field == field]
        written = list(phrases.finditer(self.lower)) if own else []
        for n, key in own:
            places = [found for found in written if found[0] == lowered(codes.get(key, ""))]
            for found in places or [found for found in written if found[0] in near.get(key, ())][:1]:
                yield Match(*found.span(), (n,), NumberReading(field), Kind.CODE)

    def _matches(self, n: int, places: Sequence[Range], kind: Kind = Kind.LOOSE) -> list[Match]:
        return [Match(start, end, (n,), NumberReading(self.facts[n].field), kind) for start, end in places]

    def _measured(self, amount: str, unit: str, figures: Sequence[Figure]) -> Iterator[Range]:
        """A figure with its unit or with none; another wording of the unit would then print twice."""
        number = as_number(amount)
        for figure in figures if number is not None else ():
            if figure.digits and figure.value == float(number or 0):
                ends = [figure.end]
                while len(ends) <= _LONGEST_CODE and (word := _AFTER.match(self.lower, ends[-1])):
                    ends.append(word.end())
                score, end = max((fuzz.ratio(self.lower[figure.end + 1 : e], unit.lower()), e) for e in ends)
                following = self.lower[figure.end + 1 : ends[1]] if ends[1:] else ""
                if score >= _SAME_UNIT:
                    yield figure.start, end
                elif not following or following in self._language.grammar.small_words:
                    yield figure.start, figure.end

    def _alone(self, start: int, end: int, found: Sequence[Match]) -> bool:
        """Whether it is not a noun after an article, or a part of someone else's name."""
        grammar = self._language.grammar
        before, after = _BEFORE.search(self.text, max(0, start - 30), start), _AFTER.match(self.text, end)
        if after and after[1][0].isupper() and not grammar.capitalises_nouns:
            return False
        if not before or overlaps(*before.span(1), found) or "." in before[0]:
            return True
        word = before[1].lower()
        if word in grammar.articles:
            return False
        titles = self._language.splitter.titles | grammar.gendered | grammar.small_words
        return before[1][0].islower() or word in titles
