"""Every file format. To add one, write a module with its reader or writer, and give it a line here.

A reader is `(OpenInput, ReadOptions, Warn, sample) -> Iterator[Record]`; one that has a grid of cells hands
it to `tables.TableReader`. A writer is a context manager `(file, prefix, name) -> Output`; one that must know
all the columns first builds on `spool.spooled`. Both are named as `module:function` and imported on first
use, so that no run pays for the libraries of a format that it does not meet.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct


class FileFormat(Struct, frozen=True):
    """A file is told by a `signature` in its first bytes, else by its extension, else by its `opening`."""

    extensions: tuple[str, ...]
    reader: str
    writer: str = ""
    signatures: tuple[bytes, ...] = ()
    opening: bytes | None = None


FORMATS = {
    "csv": FileFormat((".csv",), "delimited:read_delimited", "delimited:csv_output"),
    "tsv": FileFormat((".tsv", ".tab"), "delimited:read_delimited", "delimited:tsv_output"),
    "xlsx": FileFormat(
        (".xlsx",),
        "workbooks:read_workbook",
        "workbook_writing:workbook_output",
        signatures=(b"PK\3\4", b"\xd0\xcf\x11\xe0"),
    ),
    "json": FileFormat((".json",), "json_rows:read_json", "json_rows:array_output", opening=b"["),
    "jsonl": FileFormat((".jsonl", ".ndjson"), "json_rows:read_json", "json_rows:lines_output", opening=b"{"),
    "parquet": FileFormat(
        (".parquet",), "parquet:read_parquet", "parquet:parquet_output", signatures=(b"PAR1",)
    ),
    "xml": FileFormat((".xml",), "webnlg:read_webnlg", opening=b"<"),
}

if TYPE_CHECKING:
    InputFormat = str
    OutputFormat = str
else:
    # The commands and the server take their choices from these.
    InputFormat = Literal[*FORMATS]
    OutputFormat = Literal[*(name for name, kind in FORMATS.items() if kind.writer)]


def by_extension(extension: str) -> str | None:
    return next((name for name, kind in FORMATS.items() if extension in kind.extensions), None)


def imported(function: str) -> Callable[..., Any]:
    module, _, name = function.partition(":")
    found: Callable[..., Any] = getattr(import_module(f"factloom.formats.{module}"), name)
    return found
