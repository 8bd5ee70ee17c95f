"""The model that is being served. The folder is the truth: a change to it shows in the next request."""

import threading
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct

from factloom.api import Model
from factloom.core.errors import FactloomError
from factloom.core.results import Options
from factloom.formats.atomic import atomic_file
from factloom.formats.options import ReadOptions
from factloom.model.columns import options_for
from factloom.model.edits.in_force import Edits
from factloom.model.folder import MANIFEST, load_store, read_edits_file, save_store
from factloom.model.store import EDITS, Store
from factloom.proof.check.checker import Checker
from factloom.server.catalogue import Catalogue, Review
from factloom.writing.own_wording import edit_warnings, with_claims_read
from factloom.writing.writer import Writer

PREVIOUS = "previous-model"


class NoModelYet(FactloomError):
    """The folder is still empty."""


class Snapshot:
    """A model with one state of its edits. A request keeps to one, whatever changes meanwhile."""

    def __init__(self, store: Store, catalogue: Catalogue | None = None) -> None:
        self._model, self._building = Model(store), threading.Lock()
        self.parts = self._model.parts
        self.content = store.files.get(EDITS, b"")
        self.file = self.parts.edits.file
        self.catalogue = catalogue or Catalogue(self.parts)

    def with_edits(self, content: bytes) -> "Snapshot":
        store = self.parts.store
        return Snapshot(Store({**store.files, EDITS: content}, store.place), self.catalogue)

    def writer(self, options: Options) -> Writer:
        # Else clients that arrive together would each build a writer of their own.
        with self._building:
            return self._model.writer(options)

    @cached_property
    def edits(self) -> Edits:
        return with_claims_read(self.parts).edits

    @cached_property
    def reading(self) -> ReadOptions:
        return options_for(self.parts)

    @cached_property
    def checker(self) -> Checker:
        return self._model.checker

    @cached_property
    def review(self) -> Review:
        return Review(self.catalogue, self.edits)

    @cached_property
    def stale(self) -> list[str]:
        return edit_warnings(self.parts)


class FolderStatus(Struct, frozen=True):
    """A workspace at one moment. `content` is edits.toml as it is on disk, even if it is faulty."""

    snapshot: Snapshot
    learned: str
    content: bytes
    fault: str

    @property
    def revision(self) -> str:
        return digest(self.content)

    @property
    def version(self) -> str:
        """Changes whenever a text might."""
        return self.learned + digest(self.snapshot.content)


class Workspace:
    """While the folder cannot be read, the last sound model is served and its status tells why."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._fault = ""
        self._damage: tuple[object, str] = None, ""
        self._lock = threading.RLock()
        self._seen = self._stamps()
        self._snapshot = None if _is_vacant(folder) else Snapshot(load_store(folder))
        self._learned = self._seen[0]
        self._content = self._snapshot.content if self._snapshot else b""
        # An edit is previewed and then saved, and the searches that the preview made are worth keeping.
        self.edited = lru_cache(2)(Snapshot.with_edits)

    @property
    def is_empty(self) -> bool:
        with self._lock:
            if self._stamps() != self._seen:
                self._reload()
            return self._snapshot is None

    def current(self) -> Snapshot:
        with self._lock:
            if self.is_empty or self._snapshot is None:
                raise NoModelYet("there is no model yet", str(self.folder), "Learn one first.")
            return self._snapshot

    def status(self) -> FolderStatus:
        with self._lock:
            snapshot, learned = self.current(), digest(repr(self._learned).encode())
            return FolderStatus(snapshot, learned, self._content, self._fault)

    def damage(self) -> str:
        """Why the server could not start again from its folder, if it could not."""
        stamps = {file.name: _stamp(file) for file in self.folder.glob("*.json*")}
        seen, found = self._damage
        if stamps != seen:
            try:
                load_store(self.folder)
                found = ""
            except FactloomError as error:
                found = str(error)
            self._damage = stamps, found
        return found

    def replace(self, store: Store) -> None:
        """Keeps edits.toml, and the old model in a folder inside. No edit slips in as the folders swap."""
        with self._lock:
            if not self.is_empty:
                save_store(_unedited(self.current().parts.store), self.folder / PREVIOUS)
            save_store(_unedited(store), self.folder)
            self._reload()

    def commit(self, seen: FolderStatus, content: bytes) -> bool:
        """Saves edits.toml, unless it is no longer the one that was `seen`."""
        with self._lock:
            # Compare the bytes themselves: two writes within one tick of the clock leave the same stamp.
            self._reload()
            if self._content != seen.content:
                return False
            snapshot = self.edited(self.current(), content)
            with atomic_file(self.folder / EDITS) as file:
                file.write(content)
            self._snapshot = snapshot
            self._reload()
            return True

    def _reload(self) -> None:
        self._seen = self._stamps()
        try:
            self._content = content = read_edits_file(self.folder) or b""
            if self._seen[0] != self._learned:
                self._snapshot, self._learned = Snapshot(load_store(self.folder)), self._seen[0]
            elif self._snapshot and content != self._snapshot.content:
                self._snapshot = self._snapshot.with_edits(content)
            self._fault = ""
        except FactloomError as error:
            self._fault = str(error)

    def _stamps(self) -> tuple[object, object]:
        return _stamp(self.folder / MANIFEST), _stamp(self.folder / EDITS)


def digest(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()


def _is_vacant(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and {file.name for file in folder.iterdir()} <= {EDITS})


def _unedited(store: Store) -> Store:
    return Store({name: content for name, content in store.files.items() if name != EDITS}, store.place)


def _stamp(file: Path) -> object:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size
