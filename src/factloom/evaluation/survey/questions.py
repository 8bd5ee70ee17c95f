"""Choosing what to ask: the same random rows from every system, and checks whose answers are known."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from random import Random

from rapidfuzz.fuzz import token_sort_ratio

from factloom.core.errors import InputError
from factloom.evaluation.cases import Case
from factloom.evaluation.survey.records import REFERENCE, Question
from factloom.evaluation.systems import System, mention
from factloom.languages import Language

# Each task has this many checks of either of its two kinds, so that one fixed answer cannot pass.
_CHECKS = 3
_FEWEST_WORDS = 4
_CASES_TRIED = 200


def questions(
    cases: Sequence[Case], systems: Sequence[System], rows: int, language: Language, chance: Random
) -> list[Question]:
    """A row is asked about only if every system has a text for it."""
    answered = [n for n in range(len(cases)) if all(system.texts[n] for system in systems)]
    if not answered:
        raise InputError(
            "no row has a text from every system", fix="Check the rows with `factloom evaluate`."
        )
    asked: list[Question] = []
    for n in sorted(chance.sample(answered, min(rows, len(answered)))):
        texts = {REFERENCE: chance.choice(cases[n].references)} | {one.name: one.texts[n] for one in systems}
        asked += _whole_texts(cases[n], texts)
        asked += _sentence_pairs(cases[n], texts, language, chance)
    return asked + list(_checks(cases, language, chance))


def _whole_texts(case: Case, texts: dict[str, str]) -> Iterator[Question]:
    for text in dict.fromkeys(texts.values()):
        authors = tuple(name for name, own in texts.items() if own == text)
        yield Question("understandability", case.id, (text,), authors)
        yield Question("errors", case.id, (text,), authors, _facts(case))


def _sentence_pairs(
    case: Case, texts: dict[str, str], language: Language, chance: Random
) -> Iterator[Question]:
    """For each two systems, the differing sentences that come nearest to saying the same values."""
    for names in combinations(texts, 2):
        first, second = (_sentences(texts[name], case, language) for name in names)
        pairs = list(product((s for s in first if s not in second), (s for s in second if s not in first)))
        chance.shuffle(pairs)
        best = max(pairs, key=lambda pair: _likeness(pair, case), default=None)
        if best and _likeness(best, case)[0]:
            yield Question("preference", case.id, best, names)


def _likeness(pair: tuple[str, str], case: Case) -> tuple[float, float]:
    first, second = pair
    ours, theirs = _values_in(first, case), _values_in(second, case)
    wording = token_sort_ratio(first, second) / 100
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else wording / 2, wording


def _checks(cases: Sequence[Case], language: Language, chance: Random) -> Iterator[Question]:
    """References as they are, with their words scrambled, and beside the facts of another row."""
    usable = []
    for case in chance.sample(cases, min(len(cases), _CASES_TRIED)):
        longest = max(_sentences(case.references[0], case, language), key=len)
        if len(set(longest.split())) >= _FEWEST_WORDS:
            usable.append((case, case.references[0], longest))
    if not usable:
        fix = f"Give rows whose texts have a sentence of {_FEWEST_WORDS} words or more."
        raise InputError("the references are too short to make check questions from", fix=fix)
    # Each check takes a text of its own while there are enough, so that none gives another away.
    supply = (usable[n % len(usable)] for n in range(6 * _CHECKS))
    for _ in range(_CHECKS):
        case, text, _sentence = next(supply)
        yield Question("understandability", case.id, (text,), needs=("fluent", "understandable"))
        case, text, _sentence = next(supply)
        yield Question("understandability", case.id, (_scrambled(text, chance),), needs=("disfluent",))
        for case, _text, sentence in (next(supply), next(supply)):
            yield Question("preference", case.id, (sentence, _scrambled(sentence, chance)), needs=("a",))
        case, text, _sentence = next(supply)
        broken = (_scrambled(text, chance),)
        yield Question("errors", case.id, broken, facts=_facts(case), needs=("syntax", "fluency"))
        case, text, _sentence = next(supply)
        said = _values_in(text, case)
        other = max((one for one, *_ in usable), key=lambda one: len(said - {f.value for f in one.facts}))
        if said - {fact.value for fact in other.facts}:
            yield Question("errors", other.id, (text,), (), _facts(other), ("semantic",))


def _scrambled(text: str, chance: Random) -> str:
    words = text.split()
    neighbours = set(pairwise(words))
    orders = [words[::-1], *(chance.sample(words, len(words)) for _ in range(20))]
    return " ".join(min(reversed(orders), key=lambda order: len(neighbours & set(pairwise(order)))))


def _sentences(text: str, case: Case, language: Language) -> list[str]:
    values = sorted(found.span() for fact in case.facts for found in mention(fact.value).finditer(text))
    return [text[start:end] for start, end in language.sentences(text, values)] or [text]


def _values_in(text: str, case: Case) -> set[str]:
    return {fact.value for fact in case.facts if mention(fact.value).search(text)}


def _facts(case: Case) -> str:
    return "; ".join(f"{label}: {value}" for label, value in case.listed)
