"""The model that is being served. The folder is the truth: a change to it shows in the next request."""

import threading
from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct

from factloom.api import Model
from factloom.core.errors import FactloomError, InputError
from factloom.core.results import Options
from factloom.formats.atomic import atomic_file
from factloom.formats.options import ReadOptions
from factloom.model.columns import options_for
from factloom.model.folder import MANIFEST, load_store, read_edits_file
from factloom.model.stale_edits import stale_edits
from factloom.model.store import EDITS, Store
from factloom.proof.check import Checker
from factloom.server.catalogue import Catalogue, Review
from factloom.writing.writer import Writer

_UNDO_STEPS = 100


class Conflict(FactloomError):
    """An edit made on a page that had not seen the newest one."""


class Snapshot:
    """A model with one state of its edits. A request keeps to one, whatever changes meanwhile."""

    def __init__(self, store: Store, catalogue: Catalogue | None = None) -> None:
        self._model, self._building = Model(store), threading.Lock()
        self.parts = self._model.parts
        self.edits = self.parts.edits
        self.catalogue = catalogue or Catalogue(self.parts)

    def with_edits(self, content: bytes) -> "Snapshot":
        store = self.parts.store
        return Snapshot(Store({**store.files, EDITS: content}, store.place), self.catalogue)

    def writer(self, options: Options) -> Writer:
        # Else clients that arrive together would each build a writer of their own.
        with self._building:
            return self._model.writer(options)

    @cached_property
    def reading(self) -> ReadOptions:
        return options_for(self.parts)

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.parts)

    @cached_property
    def review(self) -> Review:
        return Review(self.catalogue, self.edits)

    @cached_property
    def stale(self) -> list[str]:
        return stale_edits(self.edits, self.catalogue.parts)


class Status(Struct, frozen=True):
    """A workspace at one moment. `content` is edits.toml as it is on disk, even if it is faulty."""

    snapshot: Snapshot
    learned: str
    content: bytes
    fault: str
    can_undo: bool

    @property
    def revision(self) -> str:
        return _digest(self.content)


class Workspace:
    """While the folder cannot be read, the last sound model is served and its status tells why."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._fault = ""
        self._lock = threading.RLock()
        self._seen = self._stamps()
        self._snapshot = Snapshot(load_store(folder))
        self._learned = self._seen[0]
        self._content = self._snapshot.parts.store.files.get(EDITS, b"")
        self._history: list[bytes] = []

    def current(self) -> Snapshot:
        with self._lock:
            if self._stamps() != self._seen:
                self._reload()
            return self._snapshot

    def status(self) -> Status:
        with self._lock:
            snapshot, learned = self.current(), _digest(repr(self._learned).encode())
            return Status(snapshot, learned, self._content, self._fault, bool(self._history))

    def replace(self, model: Model) -> None:
        """Saving keeps the folder's edits.toml. Under the lock, no edit slips in as the folders swap."""
        with self._lock:
            model.save(self.folder)
            self._reload()

    def edit(self, revision: str, rewrite: Callable[[str], str]) -> None:
        with self._lock:
            before = self._expect(revision)
            after = rewrite(before.decode(errors="replace")).encode()
            if after != before:
                was_sound = not self._fault
                self._write(after)
                self._history = [*self._history[1 - _UNDO_STEPS :], before] if was_sound else []

    def undo(self, revision: str) -> None:
        with self._lock:
            self._expect(revision)
            if not self._history:
                raise InputError("there is nothing to undo")
            self._write(self._history[-1])
            self._history.pop()

    def _expect(self, revision: str) -> bytes:
        # Compare the bytes themselves: two writes within one tick of the clock leave the same stamp.
        if self._stamps() != self._seen or (read_edits_file(self.folder) or b"") != self._content:
            self._reload()
        if revision != _digest(self._content):
            fix = "Nothing was saved. Look at the newer edits, then make yours again."
            raise Conflict("the edits were changed elsewhere since this page read them", fix=fix)
        return self._content

    def _write(self, content: bytes) -> None:
        snapshot = self._snapshot.with_edits(content)
        with atomic_file(self.folder / EDITS) as file:
            file.write(content)
        self._snapshot, self._content = snapshot, content
        self._reload()

    def _reload(self) -> None:
        self._seen = self._stamps()
        try:
            content = read_edits_file(self.folder) or b""
            if content != self._content:
                # Undoing past someone else's edit would discard it.
                self._content, self._history = content, []
            if self._seen[0] != self._learned:
                self._snapshot, self._learned = Snapshot(load_store(self.folder)), self._seen[0]
            elif content != self._snapshot.parts.store.files.get(EDITS, b""):
                self._snapshot = self._snapshot.with_edits(content)
            self._fault = ""
        except FactloomError as error:
            self._fault = str(error)

    def _stamps(self) -> tuple[object, object]:
        return _stamp(self.folder / MANIFEST), _stamp(self.folder / EDITS)


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()


def _stamp(file: Path) -> object:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size
