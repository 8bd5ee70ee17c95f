"""Bytes to lines of text, whatever the encoding and the line ends."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from functools import partial

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.formats.options import Warn
from factloom.formats.streams import Input

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = "cp1252"
_UNDECODED = re.compile("[\ud800-\udfff]")
_DECODED = re.compile("[\x80-\ud7ff\ue000-\U0010ffff]")
_HIGH = re.compile(rb"[\x80-\xff]")
# Western text has a high byte here and there; other scripts have whole words of them.
_HIGH_RUN = re.compile(rb"(?:[\x80-\xff][\x40-\x7e]?){4,}")
_BINARY = re.compile(rb"[\x01-\x08\x0e-\x19]")


def read_lines(source: Input, encoding: str | None, warn: Warn) -> Iterator[str]:
    """Lines with their ends. Bytes that do not decode are left in for `undecoded` to find, row by row."""
    # A JSON document is often one line, however many rows it has.
    longest = sys.maxsize - 1 if source.format == "json" else limits.ROW_LENGTH
    encoding = encoding or _evident(source)
    try:
        text = io.TextIOWrapper(source.stream, encoding or "utf-8", "surrogateescape", newline="")
    except LookupError:
        fix = "Give a name such as utf-8, utf-16, cp1252 or shift_jis."
        raise InputError(f"'{encoding}' is not an encoding", "--encoding", fix) from None
    number = 0
    try:
        for number, line in enumerate(iter(partial(text.readline, longest + 1), ""), 1):
            if len(line) > longest:
                cause = f"this line is longer than the limit of {longest:,} characters"
                raise InputError(cause, f"{source.name}, line {number}", "Save the file with one row a line.")
            if encoding != "utf-8" and not line.isascii():
                # Lines of plain ASCII fit either encoding, so the first other line decides.
                encoding = encoding or _decide(line, source, number, warn)
                if encoding == _WESTERN and text.encoding != _WESTERN:
                    line = _original(line).decode(_WESTERN, "surrogateescape")
            # Files joined end to end have a byte-order mark at each seam.
            yield line.removeprefix("\ufeff")
    except UnicodeError:
        fix = "Save the file again as UTF-8, or name its encoding with --encoding."
        raise InputError(
            f"this is not valid {encoding}", f"{source.name}, after line {number}", fix
        ) from None


def undecoded(text: str, place: str) -> InputError | None:
    if text.isascii() or not _UNDECODED.search(text):
        return None
    fix = "Save the file again as UTF-8, or name its encoding with --encoding."
    return InputError("this row has bytes that are not text in the file's encoding", place, fix)


def _evident(source: Input) -> str | None:
    for mark, encoding in _MARKS.items():
        if source.head.startswith(mark):
            return encoding
    start = source.head[:400]
    for encoding, high_bytes in ("utf-16-le", start[1::2]), ("utf-16-be", start[::2]):
        if high_bytes.count(0) > len(high_bytes) / 2 and start.count(0) < len(start) * 0.6:
            return encoding
    if len(_BINARY.findall(start)) > max(2, len(start) // 50):
        fix = "Give CSV, TSV, Excel, JSON, JSON Lines or Parquet, plain or gzipped."
        raise InputError("this is not a text file, nor a format that factloom reads", source.name, fix)
    return None


def _decide(line: str, source: Input, number: int, warn: Warn) -> str:
    sample = source.head + _original(line)
    as_utf8 = sample.decode("utf-8", "surrogateescape")
    if not _UNDECODED.search(line) or len(_DECODED.findall(as_utf8)) > len(_UNDECODED.findall(as_utf8)):
        return "utf-8"
    in_runs = len(_HIGH.findall(b"".join(_HIGH_RUN.findall(sample))))
    if in_runs * 2 > len(_HIGH.findall(sample)):
        from charset_normalizer import from_bytes

        guess = from_bytes(sample).best()
        fix = "Save the file as UTF-8, or name its encoding with --encoding"
        fix += f" (it may be {guess.encoding})." if guess else "."
        raise InputError("this is neither UTF-8 nor Windows-1252", f"{source.name}, line {number}", fix)
    warn(f"{source.name} is not UTF-8, and was read as Windows-1252. If accents look wrong, give --encoding.")
    return _WESTERN


def _original(line: str) -> bytes:
    return line.encode("utf-8", "surrogateescape")
