"""Learn the archive's habits with words: a field's letter case, and the values that it spells its own way."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Prefix

from factloom.languages import Language
from factloom.languages.stems import fold
from factloom.proof.values.lists import Chosen
from factloom.proof.values.loose import head_of
from factloom.proof.values.matches import Kind, opens_sentence
from factloom.spelling.formats import USUAL, join_steps
from factloom.spelling.names import is_identifier, recase, short_name, unbracketed, without_legal_form
from factloom.spelling.numbers import runs_in
from factloom.spelling.speller import group_of
from factloom.spelling.tables import ENTITIES, Spelling

# In the order of how little they change.
_CASES = ("uncapitalised", "lower", "title", "proper", "upper")
_FIELD_HABIT, _VALUE_HABIT = 0.8, 0.6
_LEAST = 3
_RARE, _PLURALS = 0.15, 0.02
# Another spelling replaces the row's own only if it is this common, and this many times commoner.
_COMMON, _OUTNUMBERS = 0.35, 2
_WORD, _STEM = re.compile(r"[^\W_]+"), 4
_QUALIFIER, _KEPT = 2, 0.3
# Marks a spelling that was seen at the start of a sentence.
_OPENING = "\n"

Written = dict[str, Counter[str]]


class Style(Struct, frozen=True):
    format: str
    tables: Spelling


def learn_styles(chosen: Sequence[Chosen], language: Language) -> dict[str, Style]:
    fields: dict[str, Written] = {}
    short: dict[str, Written] = {}
    # The fields whose values keep a small letter even at the start of a sentence, as user names do.
    small: set[str] = set()
    for example, matches in chosen:
        for match in matches:
            fact = example.facts[match.fills[0]]
            written = " ".join(example.text[match.start : match.end].split())
            if match.kind is Kind.PLURAL:
                # A plural shows the case of the letters that it shares with its value.
                shared = Prefix.similarity(written.lower(), fact.value.lower())
                written = written[:shared] + fact.value[shared:]
            if match.kind is Kind.SHORT:
                short.setdefault(group_of(fact), {}).setdefault(fact.value, Counter())[written] += 1
            elif match.kind in (Kind.EXACT, Kind.LOOSE, Kind.PLURAL):
                forms = fields.setdefault(group_of(fact), {}).setdefault(fact.value, Counter())
                # A capital that opens a sentence tells nothing of the value's case.
                first = written[1:].islower() and opens_sentence(example.text, match.start)
                opens = first and written[0].isupper()
                small.update([group_of(fact)] * (first and written[0].islower()))
                forms[_OPENING + written if opens else written] += 1
    uncased = sum(example.text.islower() for example, _ in chosen) >= _FIELD_HABIT * len(chosen)
    styles = {field: _style(field, values, uncased, field in small) for field, values in fields.items()}
    for field in short.keys() & styles.keys():
        styles[field] = Style(styles[field].format, _with_short(styles[field].tables, short[field], language))
    for field, values in fields.items():
        if field != ENTITIES and _drops_legal_forms(values, language):
            form, tables = styles[field].format.removeprefix(USUAL).lstrip("; "), styles[field].tables
            styles[field] = Style(join_steps(USUAL, form), replace(tables, bare_firms=True))
    for field in _told_in_runs(chosen):
        style = styles.get(field, Style("", Spelling(field)))
        styles[field] = replace(style, tables=replace(style.tables, runs=True))
    return styles


def _drops_legal_forms(values: Written, language: Language) -> bool:
    firms = [(v, forms) for v, forms in values.items() if without_legal_form(v, language) != v]
    return len(firms) >= _LEAST and sum(not _exact(*firm) for firm in firms) >= _VALUE_HABIT * len(firms)


def _told_in_runs(chosen: Sequence[Chosen]) -> list[str]:
    """The lists whose long runs of consecutive numbers the texts mostly do not spell out."""
    shortened: Counter[str] = Counter()
    for example, matches in chosen:
        said = {n for match in matches for n in match.fills}
        items = (
            (n, fact) for n, fact in enumerate(example.facts) if fact.path[-1] == "]" and not fact.entities
        )
        for field, own in groupby(items, key=lambda item: item[1].field):
            places, facts = zip(*own, strict=True)
            for run in (run for run in runs_in([fact.value for fact in facts]) if len(run) > 1):
                shortened[field] += -1 if said.issuperset(places[n] for n in run) else 1
    return [field for field, lead in shortened.items() if lead > 0]


def _with_short(tables: Spelling, values: Written, language: Language) -> Spelling:
    """A short form that no rule gives is kept for its own name alone, once it has recurred."""
    usual = {value: forms.most_common(1)[0][0] for value, forms in values.items()}
    odd = [v for v, form in usual.items() if form.lower() != short_name(unbracketed(v), language).lower()]
    short = {value.casefold(): usual[value] for value in odd if values[value].total() > 1}
    given = sum(usual[value] == value.partition(" ")[0] for value in odd) > _FIELD_HABIT * len(values)
    return replace(tables, short=short, irregular=len(odd) > len(values) / 2, by_first_word=given)


def learn_plurals(chosen: Sequence[Chosen]) -> tuple[str, ...]:
    """Elsewhere a plural is one writer's slip, or another word: the plural of "high" is no rating."""
    counts = Counter((m.reading.field, m.kind is Kind.PLURAL) for _, matches in chosen for m in matches)
    fields = sorted(field for field, plural in counts if plural)
    return tuple(field for field in fields if counts[field, True] >= max(2, _PLURALS * counts[field, False]))


def _style(field: str, values: Written, uncased: bool, small: bool) -> Style:
    spaced = _habit(values, lambda value: value.replace("_", " ").lower(), str.lower)
    plain = {value.replace("_", " ") if spaced else value: forms for value, forms in values.items()}
    cases = ("lower",) if uncased else () if field == ENTITIES else _CASES
    scores = {case: _habit(plain, partial(recase, case=case), str, uncased) for case in cases}
    case = max(scores, key=lambda case: scores[case]) if any(scores.values()) else ""
    usual = {}
    for value, forms in values.items():
        printed = recase(value.replace("_", " ") if spaced else value, case)
        if spelling := _usual(printed, forms):
            usual[value.casefold()] = spelling
    noted = {value: forms for value, forms in values.items() if unbracketed(value) != value}
    kept = sum(_exact(value, forms) > _RARE * forms.total() for value, forms in noted.items())
    drops = len(noted) >= _LEAST and kept <= (1 - _VALUE_HABIT) * len(noted)
    if drops:
        for value, forms in noted.items():
            if _exact(value, forms) > _RARE * forms.total():
                usual.setdefault(value.casefold(), value)
    spec = join_steps(USUAL * bool(usual or drops), "spaced" * bool(spaced), case)
    return Style(spec, Spelling(field, usual, unbracketed=drops, capitalised=_capitalises(values, small)))


def _capitalises(values: Written, small: bool) -> bool:
    lower = [form for value, forms in values.items() if value[0].islower() for form in forms]
    return any(form.startswith(_OPENING) for form in lower) or (bool(lower) and not small)


def _habit(
    values: Written, change: Callable[[str], str], seen_as: Callable[[str], str], once: bool = False
) -> int:
    """How many values are written with this change; 0 unless nearly all that it would alter are."""
    shown = altered = uses = 0
    for value, forms in values.items():
        inside = _inside(forms)
        if change(value) != seen_as(value) and inside:
            changed = sum(n for form, n in inside.items() if seen_as(form) == change(value))
            altered, shown, uses = altered + 1, shown + (changed > inside.total() / 2), uses + changed
    # A field may have too few values to show a habit, but for how often each is written.
    enough = once or shown >= _LEAST or (shown == altered and uses >= _LEAST)
    return shown if enough and shown >= _FIELD_HABIT * altered else 0


def _usual(value: str, forms: Counter[str]) -> str | None:
    """The archive's own spelling of a value, if it has one."""
    inside = _inside(forms)
    spelling = value.lower()
    spellings: Counter[str] = Counter()
    for form, count in forms.items():
        spellings[form.removeprefix(_OPENING).lower()] += count
    commonest, count = spellings.most_common(1)[0]
    # No reader is meant to see an identifier, so one writer's way with it will do.
    coded = is_identifier(value)
    if count >= max(1 if coded else _LEAST, _COMMON * forms.total(), _OUTNUMBERS * spellings[spelling]):
        spelling = commonest if coded or _stands_for(commonest, spelling) else spelling
    cased = Counter({form: count for form, count in inside.items() if form.lower() == spelling})
    if spelling != value.lower():
        cased = cased or Counter(
            f.removeprefix(_OPENING) for f in forms if f.removeprefix(_OPENING).lower() == spelling
        )
        return cased.most_common(1)[0][0]
    for form, count in cased.most_common(1):
        # Only capitals that open a word may change: eBay keeps its own.
        fixed = recase(value, "lower") != value.lower()
        if form != value and not fixed and count >= max(_LEAST, _VALUE_HABIT * cased.total()):
            return form
    return None


def _stands_for(spelling: str, value: str) -> bool:
    """A shorter form must start as the value does, or be its initials: any other piece may name less."""
    ours, head, whole = (_WORD.findall(fold(text)) for text in (spelling, head_of(value), unbracketed(value)))
    # A word or two after a comma only place the name; more are the rest of a list, or of a statement.
    theirs = head if len(whole) - len(head) <= _QUALIFIER else whole
    if len(ours) >= len(theirs) or not ours:
        return bool(ours)
    initials = "".join(word[0] for word in theirs)
    opens = "".join(ours).startswith(theirs[0][:_STEM]) and len(ours) >= _KEPT * len(theirs)
    return opens or "".join(ours).startswith(initials)


def _exact(value: str, forms: Counter[str]) -> int:
    return sum(count for form, count in forms.items() if form.removeprefix(_OPENING).lower() == value.lower())


def _inside(forms: Counter[str]) -> Counter[str]:
    return Counter({form: count for form, count in forms.items() if not form.startswith(_OPENING)})
