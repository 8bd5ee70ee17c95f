"""Records out, to standard output or to a file whose extension picks the format."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Protocol, cast

import msgspec

from factloom.core.errors import FactloomError, InputError
from factloom.formats.atomic import WRITE_FIX, atomic_file
from factloom.formats.columns import RESULT_PREFIX
from factloom.formats.options import OutputFormat
from factloom.formats.streams import STANDARD, extension

_EXTENSIONS: dict[str, OutputFormat] = {
    "": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".parquet": "parquet",
}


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
            packed = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
            file = stack.enter_context(io.BufferedWriter(cast("io.RawIOBase", packed)))
        if chosen == "jsonl":
            yield _Lines(file)
        elif chosen == "json":
            array = _Array(file)
            yield array
            array.close()
        else:
            from factloom.formats.table_writing import table_output

            yield stack.enter_context(table_output(file, chosen, prefix, name))


def output_format(name: str) -> OutputFormat:
    if (found := _EXTENSIONS.get(extension(name))) is None:
        fix = "End the name in .jsonl, .json, .csv, .tsv, .xlsx or .parquet, with or without .gz."
        raise InputError(f"'{extension(name)}' is not a format that factloom writes", name, fix)
    return found


def refuse_overwriting(out: str | os.PathLike[str] | None, source: str | os.PathLike[str]) -> None:
    if out is not None and Path(out).is_file() and Path(source).is_file() and Path(out).samefile(source):
        raise InputError("the output would replace the input", str(out), "Give --out another name.")


@contextmanager
def _standard_output() -> Iterator[IO[bytes]]:
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FactloomError(f"cannot be written ({error.strerror})", "standard output", WRITE_FIX) from None


class _Lines:
    def __init__(self, file: IO[bytes]) -> None:
        self._write, self._encode = file.write, msgspec.json.Encoder().encode

    def write(self, record: object, beside: Mapping[str, object] | None = None) -> None:
        self._write(self._encode(record) + b"\n")


class _Array:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._started = file, False

    def write(self, record: object, beside: Mapping[str, object] | None = None) -> None:
        self._file.write((b",\n" if self._started else b"[\n") + msgspec.json.encode(record))
        self._started = True

    def close(self) -> None:
        self._file.write(b"\n]\n" if self._started else b"[]\n")
