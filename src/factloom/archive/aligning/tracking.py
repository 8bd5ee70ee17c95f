"""Learn which figures track a field closely without equalling it, as a forecast tracks its model run.

The figures between one pair of words are held against every numeric field. The closest field owns
that frame if they often equal it, and otherwise miss it by far less than its values differ.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, median, quantiles

from msgspec import Struct

from factloom.core.facts import Link
from factloom.languages.stems import are_twins
from factloom.proof.values.finder import Codes, Found, frame_of, outermost
from factloom.proof.values.matches import any_of, lowered
from factloom.proof.values.quantities import Numbers
from factloom.spelling.tables import Tracking

Frame = tuple[str, str]

_LEAST = 12
# Never equal, it is another quantity that moves with the field; nearly always, the rest are slips.
_SELDOM_EQUAL, _MOSTLY_EQUAL = 0.12, 0.85
# The usual miss, as a share of the usual gap between the values of two rows.
_CLOSE = 0.45
_LEAST_NEAR, _NEAR_SHARE = 3, 0.05
_ROUND, _ALWAYS = 10, 0.95


class _Pair(Struct, frozen=True, gc=False):
    written: float
    value: float
    matched: bool
    given_elsewhere: bool

    @property
    def miss(self) -> float:
        return abs(self.written - self.value)


def learn_tracking(found: Sequence[Found]) -> list[Tracking]:
    frames: dict[Frame, dict[str, list[_Pair]]] = {}
    for one in found:
        facts = one.example.facts
        single = [own[0] for own in Numbers(facts).fields.values() if len(own) == 1]
        matched = {(match.start, match.fills) for match in one.matches}
        given = {match.fills for match in one.matches}
        for figure in outermost(one.figures) if single else ():
            fields = frames.setdefault(frame_of(one.example.text, figure), {})
            exact = [n for n, _ in single if (figure.start, (n,)) in matched]
            for n, value in single:
                if facts[n].link is Link.NONE and facts[n].path == facts[n].field:
                    # The other side's figure is near this one's, and is no try at it.
                    here = any(m == n or are_twins(facts[m].field, facts[n].field) for m in exact)
                    pair = _Pair(figure.value, value, here, (n,) in given and not here)
                    fields.setdefault(facts[n].field, []).append(pair)
    owned: dict[str, dict[Frame, list[_Pair]]] = {}
    for frame, fields in frames.items():
        most = max(map(len, fields.values()), default=0)
        ranked = [field for field, pairs in fields.items() if len(pairs) >= max(_LEAST, most / 2)]
        if ranked:
            owner = min(ranked, key=lambda field: fmean(pair.miss**0.5 for pair in fields[field]))
            if _tracks(fields[owner]):
                owned.setdefault(owner, {})[frame] = fields[owner]
    return [_tracking(field, by_frame) for field, by_frame in owned.items()]


def learn_near_codes(found: Sequence[Found], codes: Codes) -> dict[str, dict[str, tuple[str, ...]]]:
    """Codes on a scale drift as figures do: the texts for one often have the wording of the next."""
    learned = {field: _neighbours(found, field, table) for field, table in codes.items()}
    return {field: neighbours for field, neighbours in learned.items() if neighbours}


def _neighbours(found: Sequence[Found], field: str, table: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    phrases = any_of(table.values())
    pairs: Counter[tuple[str, str]] = Counter()
    for one in found:
        keys = [fact.key for fact in one.example.facts if fact.field == field]
        if len(keys) == 1 and (written := phrases.findall(lowered(one.example.text))):
            own = lowered(table.get(keys[0], ""))
            pairs[keys[0], own if own in written else written[0]] += 1
    by_key: Counter[str] = Counter()
    by_phrase: Counter[str] = Counter()
    for (key, phrase), count in pairs.items():
        by_key[key] += count
        by_phrase[phrase] += count
    total = pairs.total()
    equal = sum(pairs[key, lowered(phrase)] for key, phrase in table.items())
    near = {
        (key, phrase): count
        for (key, phrase), count in sorted(pairs.items())
        if key in table
        and phrase != lowered(table[key])
        and count >= max(_LEAST_NEAR, by_key[key] * max(_NEAR_SHARE, by_phrase[phrase] / total))
    }
    # Neighbours must account for most of the misses; a scatter of them is some other thing's wording.
    if equal > _MOSTLY_EQUAL * total or sum(near.values()) < (total - equal) / 2:
        return {}
    return {key: tuple(phrase for own, phrase in near if own == key) for key, _ in near}


def _gap(pairs: Sequence[_Pair]) -> float:
    """How far apart the values of two rows usually are."""
    low, _, high = quantiles((pair.value for pair in pairs), n=4)
    return (high - low) * 0.7


def _is_round(pairs: Sequence[_Pair]) -> bool:
    written = fmean(pair.written % _ROUND == 0 for pair in pairs)
    return written >= _ALWAYS and fmean(pair.value % _ROUND == 0 for pair in pairs) < 0.5


def _tracks(pairs: Sequence[_Pair]) -> bool:
    matched = fmean(pair.matched for pair in pairs)
    equal = fmean(pair.miss <= _ROUND / 2 for pair in pairs) if _is_round(pairs) else matched
    gap = _gap(pairs)
    near = fmean(not pair.matched and pair.miss <= gap for pair in pairs)
    close = median(pair.miss for pair in pairs) <= _CLOSE * gap
    # Beside the field's own figure, a near one is some other quantity.
    another = fmean(pair.given_elsewhere for pair in pairs) > (1 - matched) / 2
    return close and not another and equal >= _SELDOM_EQUAL and near > 1 - _MOSTLY_EQUAL


def _tracking(field: str, frames: dict[Frame, list[_Pair]]) -> Tracking:
    pairs = [pair for own in frames.values() for pair in own]
    tolerance = min(quantiles((pair.miss for pair in pairs), n=50)[-1], _gap(pairs))
    spec = f"nearest {_ROUND}" if _is_round(pairs) else ""
    return Tracking(field, round(tolerance, 6), tuple(sorted(frames)), spec)
