"""Learn which values of a field take an indefinite article: "a garage" but "parking", "a clerk" but "Mayor".

The slot prints the article only in a field where the value, and not the sentence, decides it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from factloom.archive.aligning.articles import absorbs_articles, shares_of
from factloom.core.facts import Link
from factloom.languages import Language
from factloom.proof.values.lists import Chosen
from factloom.proof.values.matches import Kind
from factloom.proof.values.places import is_open, place_of
from factloom.spelling.names import head_word
from factloom.spelling.tables import Indefinites

_LEAST = 2
_PREDICTED = 0.85
_TAKES = 0.5

# A value, and whether it had the article.
Use = tuple[str, bool]


def learn_indefinites(chosen: Sequence[Chosen], language: Language) -> dict[str, Indefinites]:
    fields: dict[str, list[Use]] = {}
    if language.indefinite and absorbs_articles(chosen):
        for field, use in _uses(chosen, language):
            fields.setdefault(field, []).append(use)
    return {field: _table(uses, language) for field, uses in fields.items() if _value_decides(uses)}


def _uses(chosen: Sequence[Chosen], language: Language) -> Iterator[tuple[str, Use]]:
    repeated: Counter[str] = Counter()
    later_uses: list[tuple[str, Use]] = []
    for example, matches in chosen:
        for match in matches:
            fact = example.facts[match.fills[0]]
            if match.kind is Kind.EXACT and fact.link is not Link.TRIPLE:
                place = place_of(example, match, matches)
                listed, takes = fact.path[-1] == "]", place.before in language.indefinite
                lead = example.text[: place.start].split()[-1:] if takes else [place.before]
                later = listed and any(w[-1:] == "," or w in language.grammar.conjunctions for w in lead)
                repeated[fact.field] += later and takes
                if is_open(place, language, listed) and later and not takes:
                    later_uses.append((fact.field, (fact.value, takes)))
                elif is_open(place, language, listed):
                    yield fact.field, (fact.value, takes)
    # In "a bar and gym", the first article serves both. Where lists repeat theirs, a bare item has none.
    yield from (use for use in later_uses if repeated[use[0]] > _LEAST)


def _value_decides(uses: Sequence[Use]) -> bool:
    shares = shares_of(uses, _LEAST)
    taking = sum(share > _TAKES for share in shares.values())
    right = [took == (shares[value] > _TAKES) for value, took in uses if value in shares]
    return 0 < taking < len(shares) and len(shares) > _LEAST and sum(right) >= _PREDICTED * len(right)


def _table(uses: Sequence[Use], language: Language) -> Indefinites:
    values = {value: share > _TAKES for value, share in sorted(shares_of(uses).items())}
    heads = shares_of(((head_word(value, language), takes) for value, takes in values.items()), _LEAST)
    cases = shares_of((str(value[0].islower()), takes) for value, takes in values.items())
    lower, capitalised = (cases.get(str(case), 0) > _TAKES for case in (True, False))
    by_head = {head: share > _TAKES for head, share in sorted(heads.items()) if head}
    return Indefinites(values, by_head, lower, capitalised)
