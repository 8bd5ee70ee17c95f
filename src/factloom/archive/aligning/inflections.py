"""Learn the forms that names take in each case, and the words that call for each case."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from factloom.languages import Language
from factloom.languages.declension import NOMINATIVE
from factloom.proof.values.endings import likeliest, neighbours, possible_cases
from factloom.proof.values.lists import Chosen
from factloom.proof.values.matches import Kind
from factloom.proof.values.wording import Aliases
from factloom.spelling.speller import group_of

# The language's paradigms are not used for a field if they misspell more than this share of its names.
_EXCEPTIONS = 0.2


Shares = dict[str, dict[str, float]]


class Inflections(Struct, frozen=True):
    """The `fields` whose names decline, and those that defy the paradigms. See `Spelling` and `Habits`."""

    fields: tuple[str, ...]
    forms: dict[str, dict[str, str]]
    irregular: set[str]
    shares: Shares


class _CaseUse(Struct, frozen=True):
    value: str
    written: str
    cases: dict[str, bool]
    around: tuple[str, ...]


def learn_inflections(chosen: Sequence[Chosen], aliases: Aliases, language: Language) -> Inflections:
    mentions = [
        (e, match, matches) for e, matches in chosen if language.declension.cases for match in matches
    ]
    fields = {group_of(e.facts[match.fills[0]]) for e, match, _ in mentions if match.kind is Kind.INFLECTED}
    uses: dict[str, list[_CaseUse]] = {field: [] for field in sorted(fields)}
    for example, match, matches in mentions:
        fact = example.facts[match.fills[0]]
        if group_of(fact) in fields and (cases := possible_cases(example, match, aliases, language)):
            written = example.text[match.start : match.end]
            if written.lower().startswith(fact.value.lower()):
                written = fact.value + written[len(fact.value) :]
            elif fact.value[0].islower():
                written = written[0].lower() + written[1:]
            uses[group_of(fact)].append(
                _CaseUse(fact.value, written, cases, neighbours(example, match, matches))
            )
    every = [use for own in uses.values() for use in own]
    # At first a mention speaks for every case that it may be in, and then only for the likeliest.
    shares = _shares([(use.around, tuple(use.cases)) for use in every])
    shares = _shares([(use.around, _likeliest(use, shares)) for use in every])
    seen = _seen(every, shares)
    irregular = {f for f, own in uses.items() if not _is_regular({u.value for u in own}, seen, language)}
    return Inflections(tuple(uses), seen, irregular, shares)


def _likeliest(use: _CaseUse, shares: Shares) -> tuple[str, ...]:
    return likeliest(list(use.cases), use.around, shares) or (NOMINATIVE,)


def _shares(mentions: Sequence[tuple[Sequence[str], Sequence[str]]]) -> Shares:
    """Each mention is its neighbours and its cases. A neighbour seen once tells nothing new."""
    seen = Counter(key for around, _ in mentions for key in around)
    suited = Counter((key, case) for around, cases in mentions for key in around for case in cases)
    shares: Shares = {}
    for (key, case), count in sorted(suited.items()):
        if seen[key] > 1:
            shares.setdefault(key, {})[case] = round(count / seen[key], 2)
    return shares


def _seen(uses: Sequence[_CaseUse], shares: Shares) -> dict[str, dict[str, str]]:
    """A form counts for the case that it stands in, and for others that can have no other ending."""
    written: dict[tuple[str, str], Counter[str]] = {}
    for use in uses:
        likely = _likeliest(use, shares)
        for case, only in use.cases.items():
            if case != NOMINATIVE and (likely == (case,) or (only and NOMINATIVE not in use.cases)):
                written.setdefault((use.value.casefold(), case), Counter())[use.written] += 1
    seen: dict[str, dict[str, str]] = {}
    for (key, case), forms in sorted(written.items()):
        seen.setdefault(key, {})[case] = forms.most_common(1)[0][0]
    return seen


def _is_regular(values: set[str], seen: dict[str, dict[str, str]], language: Language) -> bool:
    declension = language.declension
    regular: dict[str, bool] = {}
    for value in values:
        for case, form in seen.get(value.casefold(), {}).items():
            # A name in translation is no test of the paradigms.
            if (ruled := declension.form(value, case)) and declension.readings(value, form):
                regular[value] = regular.get(value, True) and ruled.casefold() == form.casefold()
    return sum(regular.values()) >= (1 - _EXCEPTIONS) * len(regular)
