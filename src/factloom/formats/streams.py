"""Opening an input: a file or standard input, gzipped or not, and telling which format it is in."""

import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from msgspec import Struct

from factloom.core.errors import InputError
from factloom.formats.file_formats import FORMATS, InputFormat, by_extension

STANDARD = "-"

# Bytes read ahead to tell the format, and at a time after that.
_HEAD = 1 << 16


class OpenInput(Struct, frozen=True):
    """An open input, not yet read from. `head` is a copy of its first bytes; `name` is for messages."""

    name: str
    format: InputFormat
    head: bytes
    stream: IO[bytes]


@contextmanager
def open_input(path: str | os.PathLike[str], declared: InputFormat | None) -> Iterator[OpenInput]:
    name = input_name(path)
    try:
        with ExitStack() as stack:
            file = sys.stdin.buffer if path == STANDARD else stack.enter_context(Path(path).open("rb"))
            head, stream = _peek(file)
            if head.startswith(b"\x1f\x8b"):
                import gzip

                head, stream = _peek(stack.enter_context(gzip.GzipFile(fileobj=stream)))
            if len(head) < _HEAD and not _bare(head):
                raise InputError("the file is empty", name, "Save or export it again, with its rows.")
            yield OpenInput(name, declared or _format(name, head), head, stream)
    except FileNotFoundError:
        raise InputError("there is no such file", name, "Check the name and the folder.") from None
    except IsADirectoryError:
        raise InputError("this is a folder, not a file", name, "Name the file that holds the rows.") from None
    except (OSError, EOFError, zlib.error) as error:
        cause = f"cannot be read ({getattr(error, 'strerror', None) or error})"
        raise InputError(cause, name, "Check that the file is whole, and that you may read it.") from None


def count_rows(path: str) -> int:
    """Roughly, and quickly enough for a progress bar. It is 0 where only reading them would tell."""
    kind = by_extension(Path(path).suffix.lower())
    if kind not in ("csv", "tsv", "jsonl") or not Path(path).is_file():
        return 0
    lines = quoted = 0
    with suppress(OSError), Path(path).open("rb") as file:
        while block := file.read(_HEAD):
            pieces = [block] if kind == "jsonl" else block.split(b'"')
            lines += b"".join(pieces[quoted::2]).count(b"\n")
            quoted = (quoted + len(pieces) - 1) % 2
    return max(0, lines - (kind != "jsonl"))


def input_name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == STANDARD else str(path)


def extension(name: str) -> str:
    """The extension in lower case, looking past `.gz`."""
    return Path(name.lower().removesuffix(".gz")).suffix


@contextmanager
def seekable(source: OpenInput) -> Iterator[IO[bytes]]:
    """The input as a real file, for formats that keep their index at the end."""
    import shutil
    import tempfile

    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(source.stream, copy)
        copy.seek(0)
        yield copy


def _format(name: str, head: bytes) -> InputFormat:
    # Content outranks the name: a workbook is often renamed to .csv, and a web export to .xls.
    signed = (known for known, kind in FORMATS.items() if head.startswith(kind.signatures))
    opened = (known for known, kind in FORMATS.items() if _bare(head)[:1] == kind.opening)
    named = by_extension(extension(name))
    # A name cannot make a binary format of a file that lacks the signature.
    named = None if named and FORMATS[named].signatures else named
    return next(signed, None) or named or next(opened, "csv")


def _bare(head: bytes) -> bytes:
    """Without leading byte-order marks and white space, in any Unicode encoding."""
    return head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")


def _peek(stream: Any) -> tuple[bytes, IO[bytes]]:
    head: bytes = stream.read(_HEAD)
    return head, io.BufferedReader(_Rewound(head, stream), _HEAD)


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)
