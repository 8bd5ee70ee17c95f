"""Correct a lexicon by the words that its own stand beside.

Where every row has a field, a word that all its wordings share ("dogs") tells nothing by itself,
yet belongs to the claim. A word that means one thing before "price" and another before "rating"
means neither alone. And a word that is hardly ever alone ("friendly") is not trusted when it is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from factloom.archive.conditions.concordance import Concordance
from factloom.archive.conditions.phrases import Phrases
from factloom.archive.conditions.survey import Column
from factloom.languages.stems import akin, pieces
from factloom.model.lexicon import Wording
from factloom.proof.claims.units import NEGATION


class _Neighbours:
    def __init__(
        self,
        found: Mapping[str, Wording],
        concordance: Concordance,
        known: Phrases,
        columns: Mapping[str, Column],
    ) -> None:
        self.total: Counter[str] = Counter()
        self.alone: Counter[str] = Counter()
        # For each word: the longer wordings that it is part of, and the fields of those that it is beside.
        self.inside: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.beside: defaultdict[str, Counter[str]] = defaultdict(Counter)
        said = {phrase: wording.field for phrase, wording in found.items() if wording.kind == "says"}
        # "The pub" is whole, so a word that follows it is no part of the claim.
        whole = {p for p, w in found.items() if p in said and any(p in pieces(key) for key in w.values)}
        for words, count in concordance.runs:
            phrases = [" ".join(words[start:end]) for start, end in known.cut(words)]
            for at, phrase in enumerate(phrases):
                for word in phrase.split():
                    self.total[word] += count
                    if phrase != word and phrase in said:
                        self.inside[word][phrase] += count
                near = [*phrases[max(0, at - 1) : at], *phrases[at + 1 : at + 2]]
                needy = (p for p in near if p in said and (p not in whole or akin(phrase, said[p])))
                fields = [said[p] for p in needy if concordance.free[p.split()[-1]]]
                if fields:
                    self.beside[phrase][fields[0]] += count
                if phrase in said and not any(
                    _may_complete(found.get(p), said[phrase], columns) for p in near
                ):
                    self.alone[phrase] += count


def _may_complete(other: Wording | None, field: str, columns: Mapping[str, Column]) -> bool:
    """Whether a neighbour is about this field, or is a loose word such as "average" that might be."""
    if other is None:
        return False
    return other.field in (field, "") or (other.kind == "says" and 0.1 <= columns[other.field].spelled < 0.7)


def corrected_by_neighbours(
    found: Mapping[str, Wording], concordance: Concordance, known: Phrases, columns: Mapping[str, Column]
) -> Iterator[Wording]:
    neighbours = _Neighbours(found, concordance, known, columns)
    for phrase, wording in found.items():
        single = wording.kind == "says" and " " not in phrase
        yield _checked(wording, neighbours, found, columns[wording.field]) if single else wording
    unspelled = [column.field for column in columns.values() if column.worded and column.spelled < 0.1]
    for word, count in sorted(neighbours.total.items()):
        if word in found or word == NEGATION:
            continue
        # The "fee" of "no fee" is at home beside any other figure too.
        own = neighbours.inside[word]
        inside = sum(n for phrase, n in own.items() if not columns[found[phrase].field].unprinted)
        field, beside = (neighbours.beside[word].most_common(1) or [("", 0)])[0]
        if beside >= 5 and beside + inside >= 0.9 * count and columns[field].spelled < 0.7:
            yield Wording(word, "cue", count, field)
        elif inside >= max(3, 0.5 * count):
            yield Wording(word, "unclear", count)
        elif named := [f for f in unspelled if len(pieces(f)) == 1 and akin(word, f) and count < 10]:
            yield Wording(word, "cue", count, named[0])


def _checked(
    wording: Wording, neighbours: _Neighbours, found: Mapping[str, Wording], column: Column
) -> Wording:
    word = wording.words
    longer = [
        (found[phrase], count) for phrase, count in neighbours.inside[word].items() if NEGATION not in phrase
    ]
    if sum(count for other, count in longer if other.field != wording.field) >= 0.2 * neighbours.total[word]:
        return Wording(word, "unclear", wording.count)
    if any(text == word for text, _ in column.literals):
        return wording
    # "than" and "stars" go with several values, but it is the words beside them that tell which.
    meanings = [{*other.values} for other, _ in longer if other.field == wording.field]
    meanings += [{key} for key in wording.values if word in (*pieces(key), *key)]
    stands_alone = column.spelled < 0.1 and neighbours.alone[word] >= 0.5 * wording.count
    mixed = len(wording.values) > 1 and any(a.isdisjoint(b) for a in meanings for b in meanings)
    if mixed and not stands_alone:
        return Wording(word, "cue", wording.count, wording.field)
    return replace(wording, partial=neighbours.alone[word] < 0.15 * wording.count)
