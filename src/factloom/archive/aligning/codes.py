"""Learn the wording of codes across the archive: VA is Virginia, NW is northwest.

A field is coded if its values are seldom written as they stand, and several of them each go with a phrase
of their own, in the same place in the sentence. The phrase must spell the code out, or else be a name
that comes only with it. Once the place is known, a code seen just once can be read there too.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from factloom.core.facts import Link
from factloom.core.templates import TOKEN
from factloom.core.values import as_moment
from factloom.languages import Language
from factloom.languages.stems import abbreviates
from factloom.proof.sentences import Example
from factloom.proof.values.finder import Codes, Found
from factloom.proof.values.matches import is_flag, opens_sentence, overlaps

_LONGEST_CODE, _LONGEST_PHRASE = 8, 4
_LEAST_CODES, _ROWS_FOR_A_CODE = 3, 5
_LITERAL_SHARE = 0.5
# A phrase that spells its code may often be wrong, as forecasts are; a mere name may not.
_SPELLED_SHARE, _NAMED_SHARE, _ONLY_SHARE = 0.15, 0.8, 0.95
_EVIDENCE = 6.0
_HYPHENED = re.compile(r"[^\W\d]-[^\W\d]")

Cue = tuple[int, str]


class _CodeUse(Struct, frozen=True, gc=False):
    written: str
    opens: bool
    cues: tuple[Cue, Cue]


Phrases = dict[str, list[_CodeUse]]


def learn_codes(found: Sequence[Found], language: Language) -> dict[str, dict[str, str]]:
    rows: dict[str, dict[str, list[int]]] = {}
    written: Counter[str] = Counter()
    lists: dict[str, dict[str, list[str]]] = {}
    for number, one in enumerate(found):
        said = {match.fills[0]: match for match in one.matches}
        for n, fact in enumerate(one.example.facts):
            if fact.link is not Link.TRIPLE and not is_flag(fact) and not as_moment(fact.value):
                rows.setdefault(fact.field, {}).setdefault(fact.key, []).append(number)
                written[fact.field] += n in said
                if fact.link is Link.NONE and fact.path.endswith("]"):
                    spellings = lists.setdefault(fact.field, {}).setdefault(fact.key, [])
                    spellings += [one.example.text[said[n].start : said[n].end]] if n in said else []
    coded = {f: values for f, values in rows.items() if _may_be_codes(values, written[f], f in lists)}
    if not coded:
        return {}
    texts = [_phrases(one, language) for one in found]
    everywhere = Counter(phrase for phrases in texts for phrase in phrases)
    tables = {field: _table(values, texts, everywhere) for field, values in coded.items()}
    tables |= {
        field: _translations(values, lists[field], texts, everywhere)
        for field, values in coded.items()
        if field in lists and len(tables[field]) < _LEAST_CODES
    }
    return {field: table for field, table in tables.items() if len(table) >= _LEAST_CODES}


def rows_of_unknown_codes(examples: Sequence[Example], codes: Codes) -> list[Example]:
    """A few rows for each code that is too rare to have shown its wording in a sample."""
    rows: dict[tuple[str, str], list[Example]] = {}
    for example in examples if codes else ():
        for fact in example.facts:
            if fact.field in codes and fact.key not in codes[fact.field]:
                rows.setdefault((fact.field, fact.key), []).append(example)
    return list(dict.fromkeys(example for own in rows.values() for example in own[:_ROWS_FOR_A_CODE]))


def _may_be_codes(values: dict[str, list[int]], written: int, listed: bool) -> bool:
    count = sum(map(len, values.values()))
    short = sum(len(rows) for key, rows in values.items() if listed or len(key) <= _LONGEST_CODE)
    return _LEAST_CODES <= len(values) <= count / 1.5 and written < _LITERAL_SHARE * count <= short


def _phrases(found: Found, language: Language) -> Phrases:
    """Runs of words that no value accounts for; a run of capitalised words is never cut."""
    text = found.example.text
    tokens = list(TOKEN.finditer(text))
    words = ["", *(token[0] for token in tokens), ""]
    free = [False, *(t[0].isalpha() and not overlaps(*t.span(), found.matches) for t in tokens), False]
    small_words = language.grammar.small_words
    content = [free[n] and word.lower() not in small_words for n, word in enumerate(words)]
    named = [content[n] and word[0].isupper() for n, word in enumerate(words)]
    phrases: Phrases = {}
    for first in range(1, len(words) - 1):
        start = tokens[first - 1].start()
        if not content[first] or (
            named[first] and named[first - 1] and first > 2 and words[first - 2] != "."
        ):
            continue
        for last in range(first, min(first + _LONGEST_PHRASE, len(words) - 1)):
            if not free[last] and words[last] != "-":
                break
            if (
                content[last]
                and not _splits_a_word(text, start, tokens[last - 1].end())
                and (language.grammar.capitalises_nouns or not (named[last] and named[last + 1]))
            ):
                written = text[start : tokens[last - 1].end()]
                cues = ((0, words[first - 1].lower()), (1, words[last + 1].lower()))
                phrases.setdefault(written.lower(), []).append(
                    _CodeUse(written, opens_sentence(text, start), cues)
                )
    return phrases


def _splits_a_word(text: str, start: int, end: int) -> bool:
    """The "part" of "part-furnished" is no wording by itself."""
    return bool(_HYPHENED.match(text, end - 1) or (start > 1 and _HYPHENED.match(text, start - 2)))


def _table(
    values: dict[str, list[int]], texts: Sequence[Phrases], everywhere: Counter[str]
) -> dict[str, str]:
    uses: dict[str, list[_CodeUse]] = {}
    for key, rows in values.items():
        if phrase := _best_phrase(key, [texts[n] for n in rows], everywhere, len(texts)):
            uses[key] = [use for n in rows for use in texts[n].get(phrase, ())]
    # The words beside which most of the codes are written.
    beside = Counter(cue for own in uses.values() for cue in _usual_cues(own))
    shared = {cue for cue, count in beside.items() if count >= max(_LEAST_CODES, len(uses) / 2)}
    table = {key: _spelling(own) for key, own in uses.items() if shared & set(_usual_cues(own))}
    for key, rows in values.items():
        if key not in table and table and (phrase := _in_place(key, [texts[n] for n in rows], shared)):
            table[key] = phrase
    taken = Counter(phrase.lower() for phrase in table.values())
    return {
        key: table[key]
        for key in sorted(table)
        if taken[table[key].lower()] == 1 or abbreviates(key, table[key])
    }


def _translations(
    values: dict[str, list[int]],
    written: dict[str, list[str]],
    texts: Sequence[Phrases],
    everywhere: Counter[str],
) -> dict[str, str]:
    """The items of a list may each have any words, "piscina" for `pool`, if the two always go together.

    A single value needs no table for that, since its wording is learned with its sentence.
    """
    table = {}
    for key, rows in sorted(values.items()):
        counts = Counter(phrase for n in rows for phrase in texts[n])
        least = max(_ROWS_FOR_A_CODE, _NAMED_SHARE * len(rows))
        own = [phrase for phrase, n in counts.items() if n >= max(least, _ONLY_SHARE * everywhere[phrase])]
        if len(written[key]) >= least:
            table[key] = Counter(written[key]).most_common(1)[0][0]
        elif (
            own
            and _association(counts[best := max(own, key=len)], len(rows), everywhere[best], len(texts))
            > _EVIDENCE
        ):
            table[key] = _spelling([use for n in rows for use in texts[n].get(best, ())])
    return table


def _best_phrase(key: str, own: Sequence[Phrases], everywhere: Counter[str], total: int) -> str | None:
    best, score = None, _EVIDENCE
    for phrase, count in Counter(phrase for phrases in own for phrase in phrases).items():
        if count < max(2, _SPELLED_SHARE * len(own)):
            continue
        if " " in phrase and everywhere[phrase.rpartition(" ")[2]] > total / 2:
            continue
        if not abbreviates(key, phrase):
            name = all(_is_name(use) for phrases in own for use in phrases.get(phrase, ())[:1])
            if not name or count < max(3, _NAMED_SHARE * max(len(own), everywhere[phrase])):
                continue
        # A longer phrase that is as telling as a part of it is the whole wording.
        evidence = _association(count, len(own), everywhere[phrase], total) * (1 + len(phrase) / 1000)
        if evidence > score:
            best, score = phrase, evidence
    return best


def _is_name(use: _CodeUse) -> bool:
    return not use.opens and use.written[0].isupper() and use.written.split()[-1][0].isupper()


def _association(both: int, rows: int, texts: int, total: int) -> float:
    """Dunning's log-likelihood ratio (1993), or 0 if the two avoid each other."""
    if both * total <= rows * texts:
        return 0.0
    cells = (
        (both, rows, texts),
        (rows - both, rows, total - texts),
        (texts - both, total - rows, texts),
        (total - rows - texts + both, total - rows, total - texts),
    )
    return 2 * sum(n * math.log(n * total / (a * b)) for n, a, b in cells if n > 0 and a > 0 and b > 0)


def _usual_cues(uses: Sequence[_CodeUse]) -> Iterator[Cue]:
    counts = Counter(cue for use in uses for cue in use.cues)
    return (cue for cue, count in counts.items() if count >= len(uses) / 5)


def _in_place(key: str, own: Sequence[Phrases], shared: set[Cue]) -> str | None:
    """The one phrase that spells the code where the others stand, in most of its texts or in several."""
    sides = len({side for side, _ in shared})
    uses: dict[str, list[_CodeUse]] = {}
    for phrases in own:
        for phrase, all_uses in phrases.items():
            placed = [use for use in all_uses if len(shared.intersection(use.cues)) == sides]
            if placed and abbreviates(key, phrase):
                uses.setdefault(phrase, []).append(placed[0])
    usual = [found for found in uses.values() if len(found) > min(len(own) / 2, 2)]
    return _spelling(usual[0]) if len(usual) == 1 else None


def _spelling(uses: Sequence[_CodeUse]) -> str:
    """As it is written inside a sentence."""
    inside = [use.written for use in uses if not use.opens] or [use.written for use in uses]
    return Counter(inside).most_common(1)[0][0]
