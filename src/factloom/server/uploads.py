"""Files that a page sends, read just as the commands read them."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.formats.archives import Archive
from factloom.formats.options import (
    AUTOMATIC,
    DateOrder,
    DecimalMark,
    InputFormat,
    ReadOptions,
    Warn,
    unheard,
)
from factloom.formats.reading import ReadRow, load_archive, read_entries
from factloom.server.access import ROW_LIMIT

_ROWS_LOOKED_AT, _WORDS_OF_A_TEXT = 50, 4


class Upload(Struct, frozen=True, forbid_unknown_fields=True):
    """`content` travels as Base64. Typed and pasted rows have no `name`."""

    name: str
    content: bytes
    format: InputFormat | None = None
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None

    def entries(self, options: ReadOptions, warn: Warn = unheard) -> list[ReadRow]:
        with self._as_file() as file:
            entries = list(islice(read_entries(file, self._added_to(options), warn), ROW_LIMIT + 1))
            if len(entries) > ROW_LIMIT:
                raise InputError(f"there are over {ROW_LIMIT:,} rows", str(file), "Send them in parts.")
        return entries

    def archive(self, options: ReadOptions, warn: Warn, plain: bool = False) -> Archive:
        with self._as_file() as file:
            return load_archive(file, self._added_to(options), warn, plain)

    def columns(self) -> dict[str, object]:
        """The columns that hold words, the fullest first; and whether that is as `wordy` as texts are."""
        words: Counter[str] = Counter()
        with self._as_file() as file:
            entries = list(islice(read_entries(file, self._added_to(AUTOMATIC)), _ROWS_LOOKED_AT))
            for _, cells in entries:
                words.update(
                    {name: len(cell.split()) for name, cell in cells.items() if isinstance(cell, str)}
                )
        wordy = max(words.values(), default=0) >= _WORDS_OF_A_TEXT * len(entries)
        return {"names": [name for name, _ in words.most_common()], "wordy": wordy or not words}

    def _added_to(self, options: ReadOptions) -> ReadOptions:
        given = {"format": self.format, "decimal": self.decimal, "dates": self.dates}
        return replace(options, **{name: value for name, value in given.items() if value})

    @contextmanager
    def _as_file(self) -> Iterator[os.PathLike[str]]:
        with tempfile.TemporaryDirectory(prefix="factloom-") as folder:
            path = Path(folder, "upload")
            path.write_bytes(self.content)
            yield _Alias(path, self.name or "your rows")


class _Alias(os.PathLike[str]):
    """A file that goes by the sender's name in messages. That name never reaches the file system."""

    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name = path, name

    def __fspath__(self) -> str:
        return str(self._path)

    def __str__(self) -> str:
        return self._name
