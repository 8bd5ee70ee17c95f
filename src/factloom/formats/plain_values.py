"""A value from any file or library as one of Python's own, with the words for no value taken out."""

import math
import re
import unicodedata
from collections.abc import Container, Mapping
from datetime import timedelta
from typing import Any

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.formats.columns import TRIPLES
from factloom.formats.numerals import duration_text, narrow_float

MISSING = frozenset(
    {"", "N/A", "n/a", "N/a", "#N/A", "<NA>", "NULL", "null", "NaN", "NaT", "\\N", "—", "–", "-"}
)
CELL_ERRORS = frozenset({"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"})

_COMBINING = re.compile("[\u0300-\u036f\u1160-\u11ff\u3099\u309a]")
_NARROW_FLOATS = {"float16": 16, "float32": 32}


def plain_value(value: Any, column: str, missing: Container[str], depth: int = 0) -> object:
    if isinstance(value, str):
        if value in CELL_ERRORS:
            fix = f"Mend the formula, or leave the column out with --ignore '{column}'."
            raise InputError(f"'{column}' holds the spreadsheet error {value}", fix=fix)
        return None if value in missing else composed(value)
    if depth > limits.NESTING:
        raise InputError(f"'{column}' is nested more than {limits.NESTING} deep")
    if isinstance(value, list | tuple):
        if column == TRIPLES and depth:
            # A triple has three parts, whatever they are.
            return [composed(part) if isinstance(part, str) else part for part in value]
        return [plain_value(item, column, missing, depth + 1) for item in value]
    if isinstance(value, Mapping):
        return {
            str(key).strip(): plain_value(item, column, missing, depth + 1) for key, item in value.items()
        }
    return (
        plain_value(_from_numpy(value), column, missing, depth)
        if hasattr(value, "tolist")
        else _scalar(value)
    )


def composed(text: str) -> str:
    """Accents joined to their letters, as everywhere but in names that macOS has stored."""
    return unicodedata.normalize("NFC", text) if _COMBINING.search(text) else text


def _from_numpy(value: Any) -> object:
    if not (bits := _NARROW_FLOATS.get(str(getattr(value, "dtype", "")))):
        return value.tolist()
    return list(value) if value.ndim else narrow_float(value, bits)


def _scalar(value: object) -> object:
    """A data frame's marks for no value as None, and what has no better type as text."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, timedelta):
        return duration_text(value)
    # An infinity is no fact, but unlike NaN it does not stand for an empty cell: it must be reported.
    infinite = isinstance(value, float) and math.isinf(value)
    return str(value) if infinite or type(value).__name__ == "UUID" else value
