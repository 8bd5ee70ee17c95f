"""Print the value of a slot, by its format and by the tables that were learned for its field."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal

from msgspec.structs import replace

from factloom.core.conditions import Term
from factloom.core.facts import Fact, Facts, Link
from factloom.core.templates import PRONOUN, SHORT_NAME, Slot
from factloom.core.values import MONTH_PARTS, Moment, as_moment, as_number
from factloom.languages import Language
from factloom.spelling.dates import is_month, preposition, write_date
from factloom.spelling.formats import CODE, Format, parse_format
from factloom.spelling.names import (
    Articles,
    is_bare,
    recase,
    short_name,
    takes_indefinite,
    unbracketed,
    without_legal_form,
)
from factloom.spelling.numbers import ARITHMETIC, derive, runs_in, write_number
from factloom.spelling.tables import ENTITIES, Article, Listing, Spelling, Touch

# For each field, what the editor has its values printed as, by their keys.
Wording = Mapping[str, Mapping[str, str]]

_NO_TABLES, _NO_TOUCH = Spelling(""), Touch()


def group_of(fact: Fact) -> str:
    """The field whose tables hold this fact's spelling."""
    return ENTITIES if fact.link is Link.TRIPLE else fact.field


class Speller:
    def __init__(
        self,
        language: Language,
        spellings: Iterable[Spelling] = (),
        articles: Iterable[Article] = (),
        wording: Wording | None = None,
    ) -> None:
        self._tables = {tables.field: tables for tables in spellings}
        self._house = self._tables.get("", _NO_TABLES)
        self.language = language.with_marks(self._house.marks) if self._house.marks else language
        self.articles = Articles(articles, language)
        self._wording = wording or {}

    def spell(self, slot: Slot, facts: Facts, fills: tuple[int, ...], opening: bool = False) -> str | None:
        """The slot's text for these facts, or None if it cannot be printed truthfully.

        `opening` tells that the slot starts a sentence in a text that has capitals.
        """
        first = facts[fills[0]]
        if not (slot.derive or slot.format or fills[1:] or self._wording or is_month(first.value)):
            text: str | None = first.value
        elif slot.derive == PRONOUN:
            text = slot.format
        elif slot.derive == SHORT_NAME:
            text = self._shortened(first, facts, parse_format(slot.format))
        elif isinstance(slot.feature, Term):
            text = self.write(first, parse_format(slot.format))
        elif slot.derive:
            text = self._derived(slot, facts, fills)
        elif len(fills) > 1:
            text = self._listed([facts[n] for n in fills], parse_format(slot.format))
        else:
            text = self.write(first, parse_format(slot.format))
        if text and slot.format and slot.derive != PRONOUN and parse_format(slot.format).vowel:
            return text if self.language.contact.elides_before(text) else None
        if opening and text and text.partition(" ")[0].islower():
            # A value that is printed as it stands gets a capital only where the archive gives it one.
            own = slot.derive == PRONOUN or not text.startswith(first.value)
            if own or self._tables_of(first).capitalised:
                return text[0].upper() + text[1:]
        return text

    def introduce(self, word: str, slot: Slot, fact: Fact) -> str:
        """The word before a slot, as it must be for this value: "on 4 May", but "in 1931"."""
        dated = not slot.derive and "d" in parse_format(slot.format).date
        return preposition(word, fact.value, self.language) if dated else word

    def can_fail(self, slot: Slot) -> bool:
        """Whether there are values that it cannot print."""
        if slot.derive == PRONOUN:
            return False
        form = parse_format(slot.format)
        if slot.derive:
            return slot.derive != SHORT_NAME or bool(form.declined or form.vowel)
        return bool(form.table == CODE or form.date or form.needs_number or form.declined or form.vowel)

    def takes_indefinite(self, fact: Fact) -> bool:
        if known := self._tables_of(fact).indefinites:
            return takes_indefinite(fact.value, known, self.language)
        return not is_bare(fact.value, self.language)

    def article_of(self, fact: Fact) -> str:
        """The indefinite article, if the archive puts one before such values as take it."""
        tables = self._tables_of(fact)
        listed = tables.indefinites or (tables.listing and tables.listing.article)
        return self.language.indefinite[0] if listed and fact.path.endswith("]") else ""

    def touch_of(self, fact: Fact | None) -> Touch:
        """The style of the fact's field; with no fact, of the whole archive."""
        return (self._tables_of(fact) if fact else self._house).touch or _NO_TOUCH

    def write(self, fact: Fact, form: Format) -> str | None:
        if self._wording:
            wording = self._wording.get(fact.field) or self._wording.get(group_of(fact), {})
            if text := wording.get(fact.key):
                return self._declined(text, "", fact, form)
        if not form.date and self.touch_of(None).months_in_words and is_month(fact.value):
            return self.language.month_and_year(date.fromisoformat(f"{fact.value}-01"))
        if form.date and (moment := as_moment(fact.value)):
            written = write_date(moment, form.date, self.language)
            return written and recase(written, form.case)
        if form.numeric and (number := as_number(fact.value)) is not None:
            written = write_number(number, form, self.language.numerals)
            return written and recase(written, form.case)
        text = None if form.needs_number else self._in_words(fact, form)
        return text and self._declined(text, fact.key, fact, form)

    def _declined(self, text: str, key: str, fact: Fact, form: Format) -> str | None:
        """As the archive has the value of `key` in the slot's cases, or as a sure paradigm does."""
        if not form.declined:
            return text
        seen = self._house.forms.get(key, {})
        ruled = not (self._tables_of(fact).defies_paradigms or self.articles.of(text))
        found = {
            seen.get(case) or (self.language.declension.form(text, case) if ruled else None)
            for case in form.declined
        }
        return found.pop() if len(found) == 1 else None

    def _in_words(self, fact: Fact, form: Format) -> str | None:
        tables, key = self._tables_of(fact), fact.key
        if form.table == CODE:
            text = tables.codes.get(key) or next(
                (t for t in tables.codes.values() if t.casefold() == key), None
            )
            return text and recase(text, form.case)
        habitual = form.table or form.article
        if not (text := tables.usual.get(key) if habitual else None):
            text = unbracketed(fact.value) if habitual and tables.unbracketed else fact.value
            text = without_legal_form(text, self.language) if habitual and tables.bare_firms else text
            text = recase(text.replace("_", " ") if form.spaced else text, form.case)
        if form.plural:
            text = self.language.plural(text)
        if form.article in self.language.indefinite:
            article = self.language.article(form.article, text)
            return f"{article} {text}" if self.takes_indefinite(fact) else text
        return f"{form.article} {text}" if form.article and form.article in self.articles.of(text) else text

    def _shortened(self, fact: Fact, facts: Facts, form: Format) -> str | None:
        """In full where the short name would also fit another of the row's values, such as a brother."""
        tables = self._tables_of(fact)
        first = fact.value.partition(" ")[0]
        # "Dr" and "J." are no first names.
        known = tables.short.get(fact.key) or (
            first if tables.by_first_word and first[2:].isalpha() else None
        )
        short = known or recase(short_name(unbracketed(fact.value), self.language), form.case)
        key, others = short.casefold(), (other.key for other in facts if other.key != fact.key)
        shared = any(other.endswith(f" {key}") or (known and other.startswith(f"{key} ")) for other in others)
        whole = shared or (tables.irregular and not known)
        return self.write(fact, form) if whole else self._declined(short, "", fact, form)

    def _derived(self, slot: Slot, facts: Facts, fills: tuple[int, ...]) -> str | None:
        form, number = parse_format(slot.format), None
        if slot.feature:
            found = slot.feature.values(facts, facts[fills[0]] if slot.entities else None)
            if form.date and len(found) == 1 and isinstance(found[0], datetime):
                month = Moment(found[0], MONTH_PARTS)
                written = write_date(month, form.date, self.language)
                return written and recase(written, form.case)
            number = found[0] if len(found) == 1 and isinstance(found[0], Decimal) else None
        elif slot.derive in ARITHMETIC:
            number = derive(slot.derive, [facts[n].value for n in fills])
        written = None if number is None else write_number(number, form, self.language.numerals)
        return written and recase(written, form.case)

    def _listed(self, facts: Sequence[Fact], form: Format) -> str | None:
        items = [item for fact in facts if (item := self.write(fact, form))]
        if len(items) < len(facts):
            return None
        if form.runs or self._tables_of(facts[0]).runs:
            spans = ((items[run[0]], items[run[-1]]) for run in runs_in([fact.value for fact in facts]))
            items = [self._range(first, last) for first, last in spans]
        elif len(times := Counter(items)) < len(items) and all(" " in one and one.istitle() for one in times):
            # A name that is listed again is counted: a scorer's goals.
            facts = [*dict(zip(items, facts, strict=True)).values()]
            items = [f"{item} ({count})" if count > 1 else item for item, count in times.items()]
        if len(items) == 1:
            return items[0]
        listing = self._tables_of(facts[0]).listing or self._house.listing
        if listing is None:
            joint = f" {self.language.conjunction} "
            listing = Listing(joint, joint)
        if items[2:] and "/" in listing.last and "/" not in listing.comma:
            # In "blue, grey/green" the last two would read as one.
            listing = replace(listing, last=f" {self.language.conjunction} ")
        if listing.article and not form.article:
            later = zip(facts[1:], items[1:], strict=False)
            items[1:] = (
                f"{self.language.article(listing.article, item)} {item}"
                if self.takes_indefinite(fact)
                else item
                for fact, item in later
            )
        return listing.comma.join(items[:-1]) + (listing.last if items[2:] else listing.pair) + items[-1]

    def _range(self, first: str, last: str) -> str:
        through = "–" if first[-1].isdigit() else self.language.through
        return first if first == last else first + through + last

    def _tables_of(self, fact: Fact) -> Spelling:
        return self._tables.get(group_of(fact), _NO_TABLES)
