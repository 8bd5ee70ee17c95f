"""JSON in and out. JSON Lines stream, and a document is read whole."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain
from typing import IO, Any

import msgspec

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.formats.decoding import read_lines, undecoded
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Record
from factloom.formats.streams import OpenInput

_DOCUMENT = re.compile(r"\s*(?:\{\s*$|\[\s*(?:\{|\]|$))")
_WRAPPERS = ("rows", "data", "records")
_OBJECT = 'Write each row as an object, such as {"name": "Zed"}.'


def _number(text: str) -> float | Decimal:
    """A float where that keeps every digit."""
    return float(text) if len(text) <= sys.float_info.dig or "e" in text.lower() else Decimal(text)


_DECODER = msgspec.json.Decoder(float_hook=_number)


def read_json(source: OpenInput, options: ReadOptions, warn: Warn, sample: int | None) -> Iterator[Record]:
    lines = read_lines(source, options.encoding, warn)
    start: list[str] = []
    filled: list[str] = []
    for line in lines:
        start.append(line)
        if line.strip():
            filled.append(line)
            if len(filled) == 2:
                break
    several = len(filled) == 2 and _parses(filled[0])
    if filled and not several and (source.format == "json" or _DOCUMENT.match(filled[0])):
        return _document("".join(chain(start, lines)), source.name)
    return _lines(chain(start, lines), source.name)


def parse_json(text: str) -> Any:
    """Raises `json.JSONDecodeError`, with the line and column, for anything that it cannot read."""
    try:
        try:
            return _DECODER.decode(text)
        except (msgspec.DecodeError, UnicodeError):
            # The standard parser takes the NaN that Python programs write, and tells where a fault is.
            value = json.loads(text, parse_float=_number)
            json.dumps(value, ensure_ascii=False, default=str).encode()
            return value
    except RecursionError:
        raise json.JSONDecodeError(f"nested more than {limits.NESTING} deep", text, 0) from None
    except UnicodeError:
        raise json.JSONDecodeError("half of a surrogate pair", text, 0) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise json.JSONDecodeError("a number is too long", text, 0) from None


def _lines(lines: Iterator[str], name: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        place = f"{name}, line {number}"
        try:
            record = parse_json(line)
        except json.JSONDecodeError as error:
            if line.strip():
                at = min(error.pos, len(line.rstrip())) + 1
                fix = "Mend or remove the line; each must hold one whole JSON object."
                yield place, {}, undecoded(line, place) or _invalid(error, f"{place}, column {at}", fix)
        else:
            yield (place, record, record) if type(record) is dict else _not_an_object(place)


def _document(text: str, name: str) -> Iterator[Record]:
    try:
        document = parse_json(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno}"
        raise undecoded(text, name) or _invalid(error, place, "Mend the file at that place.") from None
    if type(document) is dict:
        inner = [value for key, value in document.items() if key in _WRAPPERS or len(document) == 1]
        lists = (value for value in inner if type(value) is list and value and type(value[0]) is dict)
        document = next(lists, [document])
    for number, record in enumerate(document if type(document) is list else [document], 1):
        place = f"{name}, row {number}"
        yield (place, record, record) if type(record) is dict else _not_an_object(place)


def _parses(line: str) -> bool:
    try:
        parse_json(line)
    except json.JSONDecodeError:
        return False
    return True


def _invalid(error: json.JSONDecodeError, place: str, fix: str) -> InputError:
    found = error.msg.removesuffix(" at").removesuffix(" starting")
    return InputError(f"this is not valid JSON ({found[0].lower()}{found[1:]})", place, fix)


def _not_an_object(place: str) -> Record:
    return place, {}, InputError("this row is not a JSON object", place, _OBJECT)


@contextmanager
def lines_output(file: IO[bytes], prefix: str, name: str) -> Iterator["_JsonOutput"]:
    yield _JsonOutput(file, b"", b"", b"\n")


@contextmanager
def array_output(file: IO[bytes], prefix: str, name: str) -> Iterator["_JsonOutput"]:
    file.write(b"[")
    yield _JsonOutput(file, b"\n", b",\n", b"")
    file.write(b"\n]\n")


class _JsonOutput:
    """Records alone, as they come. `first` stands before the first, and `later` before each of the others."""

    def __init__(self, file: IO[bytes], first: bytes, later: bytes, end: bytes) -> None:
        self._write, self._encode = file.write, msgspec.json.Encoder().encode
        self._before, self._later, self._end = first, later, end

    def write(self, record: object, beside: Mapping[str, object] | None = None) -> None:
        self._write(self._before + self._encode(record) + self._end)
        self._before = self._later
