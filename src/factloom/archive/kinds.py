"""What kind of thing each field holds, and how the archive prints it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile

from msgspec.structs import replace

from factloom.archive.long_names import long_names
from factloom.archive.syntax.parses import ancestors
from factloom.core.facts import NAME, Schema
from factloom.core.sides import PAIRED
from factloom.core.templates import Slot, Token, Word
from factloom.core.values import as_moment, as_number, as_seconds
from factloom.languages import Language
from factloom.languages.plain import PhraseBook, phrase_book
from factloom.languages.stems import pieces, typed_forms
from factloom.model.records import Field, Kind
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import Format, format_of, join_steps, parse_format

_IMAGE = re.compile(r"\S+\.(?:jpe?g|png|gif|webp|svg|avif|tiff?)(?:\?\S*)?", re.IGNORECASE)
_LINK = re.compile(r"(?:https?://|www\.)\S+|gid://\S+", re.IGNORECASE)
# A stock code mixes capitals and digits; a slug is three or more words and no space.
_CODE = re.compile(r"(?=.*\d)(?=.*[A-Z])[A-Z\d][A-Z\d_/-]{3,}|[a-z\d]+(?:-[a-z\d]+){2,}|[\da-f-]{16,}")
_WORD = re.compile(r"[^\W\d_]+")
_INNER_WORD = re.compile(r"(?<=[\w,%][ -])[^\W\d_]+")
# Archives have their slips, such as one "n/a" among the prices.
_NEARLY_ALL = 0.9
# A house style that spells out numbers below this holds in any sentence.
_SMALL = 20


def kind_of(
    name: str, values: Mapping[str, int], schema: Schema, book: PhraseBook, is_printed: bool = False
) -> Kind:
    """By the field's values. Its name makes it a code, unless it `is_printed` in a format of the writers'.

    Words and names are told apart later.
    """
    real = {value: count for value, count in values.items() if not book.is_a("placeholder", value.casefold())}

    def all_are(test: Callable[[str], object]) -> bool:
        return sum(count for value, count in real.items() if test(value)) > _NEARLY_ALL * sum(real.values())

    if all_are(_IMAGE.fullmatch):
        return "image"
    if all_are(_LINK.fullmatch):
        return "link"
    if book.names_a("internal", name) and not is_printed:
        return "code"
    if name in schema.flags:
        return "flag"
    if all_are(lambda value: as_number(value) is not None):
        return "number"
    if all_are(as_moment):
        return "date"
    return "code" if all_are(_CODE.fullmatch) and 2 * len(real) > sum(real.values()) else "name"


def with_kinds(
    fields: Mapping[str, Field], documents: list[list[Sentence]], schema: Schema, language: Language
) -> dict[str, Field]:
    book = phrase_book(language.code)
    values: dict[str, Counter[str]] = defaultdict(Counter)
    formats: dict[str, Counter[str]] = defaultdict(Counter)
    leads: dict[str, Counter[str]] = defaultdict(Counter)
    spelled: Counter[str] = Counter()
    counted: dict[str, Counter[bool]] = defaultdict(Counter)
    acted: Counter[str] = Counter()
    nouns: dict[str, set[str]] = defaultdict(set)
    scales: dict[str, Counter[str]] = defaultdict(Counter)
    for document in filter(None, documents):
        spelled.update(_INNER_WORD.findall(document[0].example.text))
        for fact in document[0].example.facts:
            values[fact.field][fact.value] += 1
        for sentence in document:
            tokens = sentence.template.tokens
            for at, slot in sentence.template.slots():
                if not slot.refers:
                    nouns[slot.field].update(_counted(sentence, at, language))
                if not slot.derive:
                    hedged = at > 0 and sentence.template.terms[at - 1] in language.grammar.hedges
                    formats[slot.field][_exact(slot.format) if hedged else slot.format] += 1
                    after = sentence.template.terms[at + 1 : at + 2]
                    if after == pieces(slot.field)[-1:] and language.contact.measures.isdisjoint(after):
                        counted[slot.field][
                            any(n.finite and "Past" in n.form for n in sentence.syntax or ())
                        ] += 1
                    acted[slot.field] += _is_acted_on(sentence, at, language)
                    scales[slot.field][_scale(slot, tokens[at + 1 : at + 4], language)] += 1
                    leads[slot.field][_lead(slot, tokens[:at])] += 1
    common = _common_words(spelled)
    accented = _accented(spelled)
    in_full = long_names((sentence for document in documents for sentence in document), language)
    described = {}
    for name, field in fields.items():
        dated = sum(count for spec, count in formats[name].items() if parse_format(spec).date)
        kind = "name" if name == NAME else kind_of(name, values[name], schema, book, 2 * dated > field.rows)
        numbers = sorted(n for value in values[name] if (n := as_number(value)) is not None)
        own = (
            {word for value in values[name] for word in _WORD.findall(value.lower())}
            if kind == "name"
            else set()
        )
        ordinary = (
            [v for v in values[name] if set(_WORD.findall(v.lower())) <= common | book.common] if own else []
        )
        described[name] = replace(
            field,
            kind="words" if 2 * len(ordinary) > len(values[name]) else kind,
            format=_usual_format(formats[name]),
            span=(str(numbers[0]), str(numbers[-1])) if kind == "number" else (),
            labels=_labels(values[name]) if field.closed and own else {},
            common=tuple(sorted(own & common - book.common)),
            counts=pieces(name)[-1]
            if kind == "number" and 2 * counted[name].total() > formats[name].total()
            else "",
            past=counted[name][True] > counted[name][False],
            acted=2 * acted[name] > formats[name].total(),
            counted=tuple(sorted(nouns[name])) if kind == "number" else (),
            scale=_usual_scale(scales[name], book) if kind == "number" else "",
            figures=kind == "name"
            and field.rows > 1
            and all(_is_time_or_score(v, language) for v in values[name]),
            article=_article(leads[name], language),
            accents={part: accented[part] for part in pieces(name) if part in accented},
            in_full=in_full.get(name, {}),
        )
    return described


def _is_time_or_score(value: str, language: Language) -> bool:
    dated = any(map(str.isdigit, value)) and any(word in language.calendar.months for word in value.split())
    return dated or as_seconds(value) is not None or bool(PAIRED.fullmatch(value))


def _exact(spec: str) -> str:
    """What was rounded under a hedge is not to be printed so without one."""
    form = parse_format(spec)
    rounds = form.pattern and form.pattern.most is not None and not (form.times or form.percent)
    return f"{_prefix(form)}#,##0.*" if rounds else spec


def _counted(sentence: Sentence, at: int, language: Language) -> list[str]:
    parse, following = sentence.syntax or (), sentence.template.terms[at + 1 : at + 2]
    if at > 1 and sentence.template.tokens[at].glued and sentence.fills[at - 2]:
        return []  # The second figure of "2-1 winners" counts nothing.
    if following == ("-",) and (unit := sentence.template.terms[at + 2 :][:1]):
        # As in "45-minute".
        return [word for word in map(language.plural, unit) if word in language.contact.measures]
    noun = at + 1 < len(parse) and parse[at].head == at + 1 and parse[at + 1].kind == "NOUN"
    return [word for word in following if noun and language.singular(word) not in (None, word)]


def _is_acted_on(sentence: Sentence, at: int, language: Language) -> bool:
    """Whether a figure is part of an event, and nothing that anyone has.

    So in "may close {sites} sites", "plans for {homes} homes", "{hurt} people fell" and "died at {age}".
    Not so in "has {sites} sites", "employs {staff} people", "with {beds} beds" or "there were {bids} bids".
    """
    parse, terms, grammar = sentence.syntax or (), sentence.template.terms, language.grammar
    fact = sentence.example.facts[sentence.fills[at][0]]
    if not parse or fact.entities or as_number(fact.value) is None:
        return False
    counts = bool(_counted(sentence, at, language))
    node, having = parse[at + counts], phrase_book(language.code).frames.had.split()
    head = parse[node.head]
    if node.role in grammar.object_roles:
        return counts and terms[node.head] not in having and "Tense=Pres" not in head.form
    if node.role in grammar.subject_roles:
        return counts and head.lemma != grammar.copula
    words = {terms[n] for n, other in enumerate(parse) if other.kind == "ADP" and at + counts == other.head}
    words |= {terms[node.head]} if head.kind == "ADP" else set()
    verb = next((parse[n] for n in ancestors(parse, at) if parse[n].kind == "VERB"), None)
    return bool(words - grammar.accompanying) and verb is not None and "Tense=Pres" not in verb.form


def _scale(slot: Slot, following: Sequence[Token], language: Language) -> str:
    form = format_of(slot)
    words = takewhile(lambda token: isinstance(token, Word), following)
    written = accumulate(" " * (not token.glued) + token.text for token in words if isinstance(token, Word))
    found = [text for text in written if _is_a_scale(text, language)]
    if following[2:] and following[1] == Word("/", glued=True) and all(type(t) is Word for t in following):
        # The "m" of "m/s" is no unit by itself, and "p/kg" is one whatever the book knows.
        found = ["".join(" " * (not t.glued) + t.text for t in following if isinstance(t, Word))]
    return "" if form.percent or form.times else next(iter(found), "")


@lru_cache(4096)
def _is_a_scale(text: str, language: Language) -> bool:
    units = {"%", "percent", "per cent", *"€£$", *phrase_book(language.code).symbols}
    return text.strip() in units or bool(language.numerals.scales_from(text))


def _usual_scale(scales: Counter[str], book: PhraseBook) -> str:
    """A column kept in millions is false without the word. Writers may have other words for it too."""
    if len(book.symbols.union("€£$").intersection(map(str.strip, scales))) > 1:
        return ""
    return next((text for text, count in scales.most_common() if text and 3 * count >= scales.total()), "")


def _labels(values: Counter[str]) -> dict[str, str]:
    """The commonest spelling of each value, whatever its capitals and with or without a full stop."""
    return {value.casefold().rstrip("."): value for value, _ in reversed(values.most_common())}


def _common_words(words: Counter[str]) -> frozenset[str]:
    """Those that the archive writes in lower case inside a sentence, at least half as often as not."""
    return frozenset(word for word in words if word.islower() and 2 * words[word] >= words[word.title()])


def _accented(words: Counter[str]) -> dict[str, str]:
    """The words that the archive has only with accents, by their spellings without."""
    lower = {word.lower() for word in words}
    return {form: word for word in sorted(lower) for form in typed_forms(word) - lower}


def _lead(slot: Slot, before: Sequence[Token]) -> str:
    """The word that leads to a slot, past any others: "the {city} {name}"."""
    words = (token.text.lower() for token in reversed(before) if isinstance(token, Word))
    return format_of(slot).article or next(words, "")


def _article(leads: Counter[str], language: Language) -> str:
    """The article that most of a field's names take, in a language that has only one."""
    article = language.definite[0] if len(language.definite) == 1 else ""
    return article if 2 * leads[article] > leads.total() else ""


def _usual_format(formats: Counter[str]) -> str:
    """The commonest format that needs no help from the words around it. A unit must be the only one."""
    alone: Counter[str] = Counter()
    for spec, count in formats.items():
        form = parse_format(spec)
        if not (form.ordinal or form.count or ((form.percent or form.times) and not _suffix(form))):
            alone[join_steps(*_steps_that_stand_alone(spec.split(";")))] += count
    patterns = [form.pattern for spec in alone if (form := parse_format(spec)).pattern]
    prefixes = {pattern.prefix for pattern in patterns} - {""}
    # Where the sign of money differs from row to row, it is for the row to give.
    usable = [
        spec.replace(_prefix(parse_format(spec)) * (len(prefixes) > 1), "") for spec, _ in alone.most_common()
    ]
    dates = [spec for spec in usable if parse_format(spec).date]
    if dates:
        # "in March" will do where the year is understood, but a date on its own needs it.
        return next((spec for spec in dates if "y" in parse_format(spec).date), "")
    return usable[0] if usable else ""


def _steps_that_stand_alone(steps: Sequence[str]) -> Iterable[str]:
    for step in map(str.strip, steps):
        form = parse_format(step)
        fitted = form.plural or form.article or form.declined or form.vowel
        if not (form.sign or form.words > _SMALL or form.nearest or fitted):
            yield step


def _prefix(form: Format) -> str:
    return form.pattern.prefix if form.pattern else ""


def _suffix(form: Format) -> str:
    return form.pattern.suffix if form.pattern else ""
