"""Choose among a text's candidate matches: drop the coincidences, then give each stretch to one fact."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from factloom.core.facts import Fact, Link
from factloom.languages.stems import akin, pieces
from factloom.proof.sentences import Example
from factloom.proof.values.contexts import LEAST, Sides, Terms, likelihood, luck_of, source_of
from factloom.proof.values.finder import FIGURE, Found
from factloom.proof.values.formats import purpose
from factloom.proof.values.matches import Kind, Match, longest_first
from factloom.spelling.tables import NumberReading, Surroundings

_BEAM = 8
_DOUBTFUL, _LIKELY, _UNMISTAKABLE = 0.3, 0.5, 0.99
# A field is noisy if this many of its look-alikes match nothing in their rows.
_NOISY = 0.08
_LUCKY = 0.02
_SELDOM = 0.2
_JOINT, _NEXT_WORD = re.compile(r"[-–:]| [^\W\d]{1,2} "), re.compile(r"[ -]([^\W\d]{3,})")
_LAST_WORD = re.compile(r"\b([^\W\d]{4,})(?::| [^\W\d]{2,3}) $")
_LIST_JOINT = re.compile(r", |,? [^\W\d]{1,3} ")
_NAME_BEFORE, _NAME_AFTER = re.compile(r"[\w,;:(] \(?[A-Z]\w*\.?[ -]$"), re.compile(r"\.?[ -][A-Z]")

# Scores are tenths of a natural logarithm: whole numbers, so that ties are ties.
_REPEAT, _SAME_ENTITY, _BACKWARDS, _VERBATIM, _IN_A_RUN = -15, 8, -20, 2, 40
# A word of the field's name, so many characters before a value: "joined the firm in", of `year_joined`.
_NAMED, _CUE = 12, 24
# A figure that its place suits this little is left alone rather than said twice.
_UNMATCHED = -22


class _Path(Struct, frozen=True):
    score: int = 0
    chosen: tuple[Match, ...] = ()
    last: Fact | None = None


class MatchChooser:
    def __init__(self, contexts: Iterable[Surroundings]) -> None:
        self._known = {known.source: known for known in contexts}

    def choose(self, found: Found) -> list[Match]:
        """In the order of the text."""
        terms = Terms(found)
        scores: dict[Match, float] = {}
        for match in found.matches:
            if (score := self._judge(match, terms, found)) is not None and not self._is_namesake(
                match, found
            ):
                scores[match] = score
        scores |= {match: _LIKELY for match in _labelled(found) if match not in scores}
        scores |= {match: max(_LIKELY, scores.get(match, 0)) for match in _pairs(found)}
        groups = longest_first(scores)
        if all(len(group) == 1 and group[0].kind is not Kind.FIGURE for group in groups):
            return [group[0] for group in groups]
        return _best_path(found.example, groups, scores)

    def _judge(self, match: Match, terms: Terms, found: Found) -> float | None:
        """How well its place suits it, or None if it is likelier to be a coincidence."""
        known = self._known.get(source_of(match) or "")
        if known is None:
            return None if match.weak else 1.0
        if match.in_words and not known.rivals and known.share >= _UNMISTAKABLE:
            return known.share
        sides = terms.around(match.start, match.end)
        shown = likelihood(known, sides)
        likely = max(LEAST, shown)
        if known.source[0] == FIGURE:
            figure = next((figure for figure in found.figures if figure.end == match.end), None)
            luck = min(_LIKELY, luck_of(known.values, figure)) if known.values and figure else known.chance
            # The floor under a score is no evidence: a small figure fits by luck about as often.
            return likely if shown >= (1 - shown) * max(luck, _DOUBTFUL * match.weak) else None
        if likely >= _LIKELY:
            return likely
        noisy = known.strays >= _NOISY
        if likely < _DOUBTFUL and (match.weak or noisy):
            return None
        if likely < (1 - likely) * known.chance * min(1, 0.05 + 2 * known.strays):
            return None
        if known.chance >= _LUCKY and self._belongs_to_another(known, sides, likely, noisy):
            return None
        return likely

    def _is_namesake(self, match: Match, found: Found) -> bool:
        """Whether a value that texts seldom give is only a part of some other name here."""
        known, text = self._known.get(match.reading.field), found.example.text
        if known is None or known.said >= _SELDOM or not match.in_words or not text[match.start].isupper():
            return False
        before = _NAME_BEFORE.search(text, max(0, match.start - 30), match.start)
        return bool(before or _NAME_AFTER.match(text, match.end))

    def _belongs_to_another(self, own: Surroundings, sides: Sides, likely: float, noisy: bool) -> bool:
        rivals = [self._known[field] for field in own.rivals if field in self._known]
        best = max((likelihood(rival, sides) for rival in rivals), default=0)
        return best > _LIKELY and best > likely * (1.5 if noisy else 10)


def _own_figures(found: Found) -> list[Match]:
    """Those that give one of the row's own fields as it stands."""
    figures = (
        m for m in found.matches if m.kind is Kind.FIGURE and m.reading == NumberReading(m.reading.field)
    )
    return [match for match in figures if not found.example.facts[match.fills[0]].entities]


def _pairs(found: Found) -> Iterator[Match]:
    """Both figures of "3-2" or "3 to 2", where fields of like names hold them. Luck hardly gives both."""
    own, text = _own_figures(found), found.example.text
    for left in own:
        joint = _JOINT.match(text, left.end)
        for right in (match for match in own if joint and match.start == joint.end()):
            one, other = pieces(left.reading.field), pieces(right.reading.field)
            if one != other and (one[0] == other[0] or one[-1] == other[-1]):
                yield from (left, right)


def _labelled(found: Found) -> Iterator[Match]:
    """A figure beside its field's name is no coincidence, however small: "2 baths", "a rating of 2"."""
    for match in _own_figures(found):
        name = _LAST_WORD.search(found.example.text, max(0, match.start - _CUE), match.start)
        yield from [match] * bool(name and (name[1].lower(),) == pieces(match.reading.field))
        word = _NEXT_WORD.match(found.example.text, match.end)
        if word and not any("ordinal" in spec for spec in match.specs[:1]):
            yield from [match] * akin(word[1].lower(), " ".join(pieces(match.reading.field)[:1]))


def _best_path(
    example: Example, groups: Sequence[Sequence[Match]], scores: Mapping[Match, float]
) -> list[Match]:
    """A beam search, left to right. Between equals, the field that the row has first comes first."""
    columns = {str(key): n for n, key in enumerate(example.row.data)}
    paths = [_Path()]
    for group in groups:
        options = sorted(group, key=lambda m: (bool(m.reading.derive), columns.get(m.reading.field, 0)))
        cues = _cues(example, group[0]) if group[1:] else []
        longer = []
        for path in paths:
            for match in options:
                fact = example.facts[match.fills[0]]
                score = round(10 * math.log(scores[match])) + _continuity(path.last, fact)
                score += _VERBATIM * (example.text[match.start : match.end] == fact.value)
                score += _NAMED * any(akin(word, fact.field) for word in cues)
                score += _IN_A_RUN * bool(path.chosen and _goes_on_a_list(example, path.chosen[-1], match))
                earlier = [
                    m
                    for m in path.chosen
                    if (m.fills, m.reading.derive) == (match.fills, match.reading.derive)
                ]
                repeats = any(not _gives_another_part(m, match) for m in earlier)
                # A day that two moments share belongs to the one whose time stands beside it.
                score += _SAME_ENTITY * (not repeats and bool(earlier) and earlier[-1] is path.chosen[-1])
                last = fact if fact.entities else path.last
                longer.append(_Path(path.score + score + _REPEAT * repeats, (*path.chosen, match), last))
                if repeats and match.kind is Kind.FIGURE:
                    longer.append(_Path(path.score + _UNMATCHED, path.chosen, path.last))
        paths = sorted(longer, key=lambda path: -path.score)[:_BEAM]
    return list(paths[0].chosen)


def _cues(example: Example, match: Match) -> list[str]:
    """The words before a value; or after it, if it opens its sentence: "Ada Pike was named captain"."""
    text, near = example.text, example.text[: match.start][-_CUE:]
    if match.kind is not Kind.FIGURE and near.endswith(". ") and not example.facts[match.fills[0]].entities:
        near = text[match.end : match.end + _CUE].partition(".")[0]
    return re.findall(r"[^\W\d]{4,}", near.lower())


def _goes_on_a_list(example: Example, last: Match, match: Match) -> bool:
    """A name that stands among a list's other items is one of them, though some field may hold it too."""
    one, other = (example.facts[m.fills[0]] for m in (last, match))
    listed = one is not other and one.field == other.field and other.link is Link.NONE
    return listed and bool(_LIST_JOINT.fullmatch(example.text, last.end, match.start))


def _gives_another_part(earlier: Match, match: Match) -> bool:
    dated = earlier.kind is match.kind is Kind.DATE and earlier.specs and match.specs
    return bool(dated) and purpose(earlier.specs[0]) != purpose(match.specs[0])


def _continuity(last: Fact | None, fact: Fact) -> int:
    """Texts stay with one entity until it is told, and tell a series in order."""
    if last is not None and fact.entities and fact.shares_entity(last):
        return _SAME_ENTITY
    if last is None or not fact.entities:
        # A name that the row has for itself and for an item is the row's own, until items are being told.
        return -(fact.link is Link.ITEM) * _VERBATIM
    if fact.link is last.link is Link.SERIES:
        step = int(fact.entities[0][1:]) - int(last.entities[0][1:])
        return _BACKWARDS if step < 0 else 1 - step
    return 0
