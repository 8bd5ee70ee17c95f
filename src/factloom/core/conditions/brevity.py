"""Conditions without those that the others imply: `rank = 2`, for `rank >= 2 and rank = 2`."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from factloom.core.conditions.features import Call, Constant, Feature, Operation
from factloom.core.conditions.kinds import Between, Compare, Condition, Has, OneOf

_ENDLESS = Decimal("Infinity")


class _Interval(NamedTuple):
    """Each end has a number and a lean, which is towards the inside if that number is left out."""

    feature: Feature
    low: tuple[Decimal, int] = (-_ENDLESS, 0)
    high: tuple[Decimal, int] = (_ENDLESS, 0)


def briefly(conditions: Iterable[Condition], given: Sequence[Condition] = ()) -> tuple[Condition, ...]:
    """They hold for the same rows as before, wherever those `given` hold."""
    kept: list[Condition] = []
    for condition in conditions:
        if not any(_implies(other, condition) for other in (*given, *kept)):
            kept = [other for other in kept if not _implies(condition, other)]
            joins = ((n, joined) for n, other in enumerate(kept) if (joined := _joined(other, condition)))
            at, merged = next(joins, (len(kept), condition))
            kept[at : at + 1] = [merged]
    return tuple(kept)


def _implies(one: Condition, other: Condition) -> bool:
    if one == other:
        return True
    if isinstance(other, Has) and isinstance(one, Compare | Between | OneOf):
        # "previous" may take its value from another item.
        return other.present and "previous(" not in str(one) and not {*one.fields}.isdisjoint(other.fields)
    narrow, wide = _interval(one), _interval(other)
    if narrow and isinstance(other, Compare) and other.sign == "!=":
        point = _interval(Compare(other.left, "=", other.right))
        apart = point and (point.high < narrow.low or narrow.high < point.low)
        return bool(point and apart and point.feature == narrow.feature)
    if narrow and wide and narrow.feature != wide.feature:
        narrow = _as_difference(narrow)
    same = narrow and wide and narrow.feature == wide.feature
    return bool(same and narrow and wide and wide.low <= narrow.low and narrow.high <= wide.high)


def _joined(one: Condition, other: Condition) -> Between | None:
    a, b = _interval(one), _interval(other)
    if a and b and a.feature == b.feature:
        low, high = max(a.low, b.low), min(a.high, b.high)
        if low < high and all(number.is_finite() and not lean for number, lean in (low, high)):
            return Between(low[0], a.feature, high[0])
    return None


def _interval(condition: Condition) -> _Interval | None:
    if isinstance(condition, Between):
        return _Interval(condition.feature, (condition.low, 0), (condition.high, 0))
    if not isinstance(condition, Compare) or condition.sign == "!=":
        return None
    feature, right, sign = condition.left, condition.right, condition.sign
    if isinstance(right, Constant) and isinstance(right.value, Decimal):
        bound = right.value
    else:
        feature, bound = Operation(feature, "-", right), Decimal()
    low = (-_ENDLESS, 0) if "<" in sign else (bound, int(sign == ">"))
    return _Interval(feature, low, (_ENDLESS, 0) if ">" in sign else (bound, -int(sign == "<")))


def _as_difference(interval: _Interval) -> _Interval | None:
    """A change in percent tells the sign of the difference, and no more."""
    feature = interval.feature
    if not (isinstance(feature, Call) and feature.name == "change"):
        return None
    difference, zero = Operation(feature.arguments[0], "-", feature.arguments[1]), Decimal()
    if interval.low > (zero, 0):
        return _Interval(difference, low=(zero, 1))
    return _Interval(difference, high=(zero, -1)) if interval.high < (zero, 0) else None
