"""Keeps what a job worked out on disk, so that the next job with the same model need not.

A shelf is one SQLite file, named by a digest of all that its contents depend on: the model with its edits,
the options, and factloom's own files. So nothing on it can be stale, and any file may be deleted at any time.
A shelf that cannot be read or written costs time, and nothing else.
"""

import os
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from factloom.core.caching import cache_folder
from factloom.model.store import Store

T = TypeVar("T")

_SHELVES_KEPT, _SECONDS_TO_WAIT = 8, 1
_SUFFIX = ".plans"
# A shelf is full at 64 MB.
_SETUP = """
    PRAGMA synchronous = OFF;
    PRAGMA max_page_count = 16384;
    CREATE TABLE IF NOT EXISTS kept (key BLOB PRIMARY KEY, value BLOB);
"""
_FETCH, _STORE = "SELECT value FROM kept WHERE key = ?", "INSERT OR REPLACE INTO kept VALUES (?, ?)"


def shelf_folder() -> Path | None:
    """None if the user wants nothing kept."""
    if (given := os.environ.get("FACTLOOM_PLANS")) == "off":
        return None
    return Path(given) if given else cache_folder() / "plans"


class Shelf:
    """Keys are told apart by their `repr`. What is `put` waits for `save`. Threads may share it."""

    def __init__(self, folder: Path, store: Store, options: object) -> None:
        parts = [(name, len(content), zlib.crc32(content)) for name, content in sorted(store.files.items())]
        code = sorted(_files_under(str(Path(__file__).parents[1])))
        self._file = folder / f"{_digest((parts, options, code)).hex()}{_SUFFIX}"
        self._new: dict[bytes, bytes] = {}
        self._lock = threading.Lock()

    def get(self, key: object, kind: type[T]) -> T | None:
        with self._lock:
            found = self._row(_digest(key))
        with suppress(zlib.error, msgspec.DecodeError, TypeError):
            return msgspec.msgpack.decode(zlib.decompress(found[0]), type=kind) if found else None
        return None

    def put(self, key: object, value: object) -> None:
        # Half of a surrogate pair, which a name in a row may hold, has no UTF-8.
        with self._lock, suppress(UnicodeError):
            self._new[_digest(key)] = zlib.compress(msgspec.msgpack.encode(value), 1)

    def save(self) -> None:
        with self._lock:
            new, self._new = self._new, {}
            if new and self._database:
                with suppress(sqlite3.Error), self._database:
                    self._database.executemany(_STORE, new.items())

    def _row(self, key: bytes) -> Any:
        try:
            return self._database and self._database.execute(_FETCH, [key]).fetchone()
        except sqlite3.Error as error:
            self._give_up(error)
            return None

    @cached_property
    def _database(self) -> sqlite3.Connection | None:
        try:
            self._make_room()
            database = sqlite3.connect(self._file, _SECONDS_TO_WAIT, check_same_thread=False)
            weakref.finalize(self, database.close)
            database.executescript(_SETUP)
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)
            return None
        return database

    def _make_room(self) -> None:
        """Plans quote the archive, so they are for their owner's eyes. Those used longest ago go."""
        self._file.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._file.touch(0o600)
        ours = self._file.parent.glob("[0-9a-f]" * len(self._file.stem) + _SUFFIX)
        shelves = sorted(ours, key=lambda file: -file.stat().st_mtime_ns)
        for file in shelves[_SHELVES_KEPT:]:
            file.unlink(missing_ok=True)

    def _give_up(self, error: Exception) -> None:
        """For this job. A damaged file goes, so that the next job starts a sound one."""
        self._database = None
        if type(error) is sqlite3.DatabaseError:
            with suppress(OSError):
                self._file.unlink()


def _digest(key: object) -> bytes:
    return blake2b(ascii(key).encode(), digest_size=16).digest()


def _files_under(folder: str) -> Iterator[tuple[str, int, int]]:
    for entry in os.scandir(folder):
        if not entry.is_dir():
            yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.name != "__pycache__":
            yield from _files_under(entry.path)
