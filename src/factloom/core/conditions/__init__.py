"""Features of a row, and the conditions on them under which wording is true.

Both are written as text for editors and for model files. That text is parsed, never evaluated as Python.

    dogs = "no"                      `star rating` in ["4", "5"]        kind != "pub"
    sales > prior_sales              count(extras) > 1                  1 <= scored - conceded <= 3
    has gust                         lacks [hail, snow]                 speed_# < previous(speed_#)
    rank(players.points) = 1         hour(start) < 12                   plural(days, "ru") = "few"
    (home, away) in [("a", "b")]     season_# advances ["spring", "summer", "autumn", "winter"]
"""

from factloom.core.conditions.brevity import briefly
from factloom.core.conditions.features import Call, Constant, Feature, Operation, Term, Value, magnitude
from factloom.core.conditions.kinds import (
    Advances,
    Among,
    Between,
    Compare,
    Condition,
    Either,
    Has,
    NoneOf,
    OneOf,
    Pairs,
    tells_number,
    write_conditions,
)
from factloom.core.conditions.parsing import parse_conditions, parse_feature, with_fields
from factloom.core.conditions.scope import Indexed

__all__ = [
    "Advances",
    "Among",
    "Between",
    "Call",
    "Compare",
    "Condition",
    "Constant",
    "Either",
    "Feature",
    "Has",
    "Indexed",
    "NoneOf",
    "OneOf",
    "Operation",
    "Pairs",
    "Term",
    "Value",
    "briefly",
    "magnitude",
    "parse_conditions",
    "parse_feature",
    "tells_number",
    "with_fields",
    "write_conditions",
]
