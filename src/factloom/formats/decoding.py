"""Bytes to lines of text. Beautiful Soup tells UTF-8, UTF-16 and Windows-1252 apart; others are named."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.formats.options import Warn
from factloom.formats.streams import OpenInput

_BLOCK = 1 << 16
# Images, programs and the like have zero bytes near their start. A table has them only to pad a cell.
_BINARY, _OPENING = re.compile(r'\0[^\0\s,;|"]'), 400
_UNDECODED = re.compile("[\ud800-\udfff]")
_FIX = "Save the file again as UTF-8, or name its encoding with --encoding."


def read_lines(source: OpenInput, encoding: str | None, warn: Warn) -> Iterator[str]:
    """Lines with their ends. Bytes that do not decode are left in for `undecoded` to find, row by row."""
    decoder, rest, number = _decoder(encoding or "ascii"), "", 0
    while block := _block(source.stream, max(_BLOCK, len(rest))):
        # ASCII reads the same in each, so a file streams until its first other byte settles the matter.
        if not encoding and not block.isascii():
            decoder = _decoder(encoding := _encoding_of(block, source.name, warn))
        try:
            text = rest + decoder.decode(block)
        except UnicodeError:
            raise InputError(f"this is not valid {encoding}", source.name, _FIX) from None
        *lines, rest = io.StringIO(text, newline="").readlines() or [""]
        if not number and _BINARY.search(text[:_OPENING]):
            raise InputError("this is not a text file, or not in a known encoding", source.name, _FIX)
        number += len(lines)
        # Files joined end to end have a byte-order mark at each seam.
        yield from [line.removeprefix("\ufeff") for line in lines] if "\ufeff" in text else lines
        # A JSON document is often one line, however many rows it has.
        if len(rest) > limits.ROW_LENGTH and source.format != "json":
            cause = f"this line is longer than the limit of {limits.ROW_LENGTH:,} characters"
            raise InputError(cause, f"{source.name}, line {number + 1}", "Save the file with one row a line.")
    # A file that ends inside a character has lost the end of its last row.
    yield rest.removeprefix("\ufeff") + "\udcff" * bool(decoder.getstate()[0])


def undecoded(text: str, place: str) -> InputError | None:
    if text.isascii() or not _UNDECODED.search(text):
        return None
    return InputError("this row has bytes that are not text in the file's encoding", place, _FIX)


def _encoding_of(block: bytes, name: str, warn: Warn) -> str:
    # The usual case, which is not worth loading the library for.
    with suppress(UnicodeError):
        block.decode()
        return "utf-8"
    from bs4.dammit import UnicodeDammit

    encoding = UnicodeDammit(block, user_encodings=["utf-8", "windows-1252"]).original_encoding or "utf-8"
    if not encoding.startswith("utf"):
        warn(f"{name} was read as {encoding.title()}, not UTF-8. If letters look wrong, give --encoding.")
    return encoding


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError):
        fix = "Give a name such as utf-8, utf-16, cp1252 or shift_jis."
        raise InputError(f"'{encoding}' is not an encoding", "--encoding", fix) from None
    return codecs.getincrementaldecoder(encoding)("surrogateescape")


def _block(stream: IO[bytes], size: int) -> bytes:
    """About `size` bytes. Two ASCII bytes at an even offset end a character in UTF-8 and in UTF-16."""
    block = bytearray(stream.read(size + size % 2))
    while len(block) < 2 * size and not block[-2:].isascii() and (pair := stream.read(2)):
        block += pair
    return bytes(block)
