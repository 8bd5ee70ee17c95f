"""Records out, to standard output or to a file whose extension picks the format."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import IO, Protocol, cast

from factloom.core.errors import FactloomError, InputError
from factloom.formats.atomic import WRITE_FIX, atomic_file
from factloom.formats.columns import RESULT_PREFIX
from factloom.formats.file_formats import FORMATS, OutputFormat, by_extension, imported
from factloom.formats.streams import STANDARD, extension

# The gzip command's own level. Python's is much slower, and saves little more.
_COMPRESSION = 6


class Output(Protocol):
    def write(self, record: object, beside: Mapping[str, object] | None = None) -> None:
        """Add a Struct or a dictionary. A table puts the input's own columns, `beside`, before it."""


@contextmanager
def open_output(
    path: str | os.PathLike[str] | None, declared: OutputFormat | None = None, prefix: str = RESULT_PREFIX
) -> Iterator[Output]:
    """A file takes its name only when the block ends well. In a table, a record's keys get `prefix`."""
    name = STANDARD if path is None else str(path)
    chosen = declared or output_format(name)
    with ExitStack() as stack:
        file = stack.enter_context(_standard_output() if name == STANDARD else atomic_file(name))
        if name.lower().endswith(".gz"):
            import gzip
            import io

            # With no name and no time in the header, the same results give the same bytes.
            packed = stack.enter_context(gzip.GzipFile("", "wb", _COMPRESSION, file, mtime=0))
            file = stack.enter_context(io.BufferedWriter(cast("io.RawIOBase", packed)))
        yield stack.enter_context(imported(FORMATS[chosen].writer)(file, prefix, name))


def output_format(name: str) -> OutputFormat:
    found = by_extension(extension(name) or ".jsonl")
    if not found or not FORMATS[found].writer:
        written = ", ".join(kind.extensions[0] for kind in FORMATS.values() if kind.writer)
        fix = f"End the name in one of {written}, with or without .gz."
        raise InputError(f"'{extension(name)}' is not a format that factloom writes", name, fix)
    return found


@contextmanager
def _standard_output() -> Iterator[IO[bytes]]:
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FactloomError(f"cannot be written ({error.strerror})", "standard output", WRITE_FIX) from None
