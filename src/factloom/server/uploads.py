"""Files that a page sends, read just as the commands read them."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from msgspec import Struct

from factloom.core.errors import InputError
from factloom.formats.options import ReadOptions, Warn, unheard
from factloom.formats.reading import Entry, read_entries
from factloom.server.access import ROW_LIMIT


class Upload(Struct, frozen=True, forbid_unknown_fields=True):
    """`content` travels as Base64. Typed and pasted rows have no `name`."""

    name: str
    content: bytes

    def entries(self, options: ReadOptions, warn: Warn = unheard) -> list[Entry]:
        with self.as_file() as file:
            entries = list(islice(read_entries(file, options, warn), ROW_LIMIT + 1))
            if len(entries) > ROW_LIMIT:
                fix = "Use `factloom generate`, which takes any number."
                raise InputError(f"there are over {ROW_LIMIT:,} rows", str(file), fix)
        return entries

    @contextmanager
    def as_file(self) -> Iterator[os.PathLike[str]]:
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
