"""A model on disk: a folder of parts, and a manifest that tells when one is missing or damaged.

Saving builds the new folder beside the old one, with the user's own files in it, then swaps the two.
"""

import codecs
import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from factloom.core.errors import ModelError
from factloom.formats.atomic import WRITE_FIX, beside, drafted
from factloom.model.store import EDITS, RELEARN, Store

FORMAT = 2
MANIFEST = "model.json"
_KIND = "factloom model"


class _Manifest(msgspec.Struct, frozen=True):
    """`parts` gives each file's count of lines. `checksums` tell of damage that leaves the count as it is."""

    kind: str
    format: int
    parts: dict[str, int]
    checksums: dict[str, str] = {}


class _Version(msgspec.Struct, frozen=True):
    """All that a manifest of any format is sure to hold."""

    format: int


def load_store(path: str | os.PathLike[str]) -> Store:
    folder = Path(path)
    if not folder.is_dir():
        cause = "this is a file, not a model folder" if folder.exists() else "there is no such model"
        raise ModelError(cause, str(folder), "Give the folder that `factloom learn --out` wrote.")
    files, manifest = {}, _manifest(folder)
    for name, expected in manifest.parts.items():
        files[name] = content = _read(folder / name)
        if (found := _count_lines(content)) != expected:
            cause = f"the model is damaged (this part has {found:,} lines, and should have {expected:,})"
            raise ModelError(cause, str(folder / name), RELEARN)
        if name in manifest.checksums and manifest.checksums[name] != _checksum(content):
            cause = "the model is damaged (this part has changed since it was learned)"
            raise ModelError(cause, str(folder / name), f"{RELEARN} Make your own changes there.")
    if (edits := read_edits_file(folder)) is not None:
        files[EDITS] = edits
    return Store(files, str(folder))


def read_edits_file(path: str | os.PathLike[str]) -> bytes | None:
    """The editor's file in a model folder, if there is one."""
    file = Path(path) / EDITS
    return _read(file) if file.exists() else None


def refuse_part(path: str | os.PathLike[str]) -> None:
    """Raise if writing to `path` would replace one of a model's own files."""
    file = Path(path).resolve()
    parts = _old_parts(file.parent)
    if parts and file.name.casefold() in (MANIFEST, EDITS, *parts):
        raise ModelError(
            "the output would replace a part of the model", str(path), "Give --out another name."
        )


def check_target(path: str | os.PathLike[str]) -> None:
    """Raise unless a model may be saved at `path`: nothing is there, an empty folder, or a model."""
    folder = Path(path)
    try:
        if folder.exists() and not (folder.is_dir() and _replaceable(folder)):
            cause = f"this {'folder' if folder.is_dir() else 'file'} is not a model, so it is left as it is"
            raise ModelError(cause, str(folder), "Name a new folder, an empty one, or an existing model.")
        if (folder / MANIFEST).exists():
            _refuse_newer(folder)
        parent = next(parent for parent in folder.resolve().parents if parent.exists())
        probe = beside(parent / folder.resolve().name, "part")
        probe.mkdir()
        probe.rmdir()
    except OSError as error:
        raise _unwritable(folder, error) from None


def save_store(store: Store, path: str | os.PathLike[str]) -> None:
    """Write a model. An edits.toml already in the folder, and any file that is not a part, is kept."""
    check_target(path)
    folder = Path(path).resolve()
    parts = {name: _count_lines(content) for name, content in sorted(store.files.items()) if name != EDITS}
    checksums = {name: _checksum(store.files[name]) for name in parts}
    manifest = msgspec.json.format(msgspec.json.encode(_Manifest(_KIND, FORMAT, parts, checksums))) + b"\n"
    try:
        with drafted(folder, folder=True) as draft:
            if folder.exists():
                _carry_over(folder, draft, {MANIFEST, *parts, *_old_parts(folder)})
            for name, content in {**store.files, MANIFEST: manifest}.items():
                if not os.path.lexists(draft / name):
                    _write(draft / name, content)
            _swap(draft, folder)
    except OSError as error:
        raise _unwritable(Path(path), error) from None


def _manifest(folder: Path) -> _Manifest:
    file = folder / MANIFEST
    if not file.exists():
        fix = "Give the folder that `factloom learn --out` wrote."
        raise ModelError(f"this folder is not a model (it has no {MANIFEST})", str(folder), fix)
    _refuse_newer(folder)
    try:
        manifest = msgspec.json.decode(_read(file), type=_Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise ModelError(f"the model is damaged ({error})", str(file), RELEARN) from None
    if manifest.kind != _KIND or manifest.format < 1 or any(Path(n).name != n for n in manifest.parts):
        raise ModelError("the model is damaged (this is not a factloom manifest)", str(file), RELEARN)
    return manifest


def _refuse_newer(folder: Path) -> None:
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        found = msgspec.json.decode(_read(folder / MANIFEST), type=_Version).format
        if found > FORMAT:
            cause = f"the model is from a newer factloom (format {found}; this one reads format {FORMAT})"
            raise ModelError(cause, str(folder / MANIFEST), "Upgrade factloom, or learn into another folder.")


def _replaceable(folder: Path) -> bool:
    names = {entry.name for entry in folder.iterdir()}
    if MANIFEST in names and _KIND.encode() in _read(folder / MANIFEST):
        return True
    # A model whose manifest is lost must still be open to relearning, which is the fix that we give.
    return names <= {EDITS} or {"profile.jsonl", "templates.jsonl", "set-aside.jsonl"} <= names


def _old_parts(folder: Path) -> list[str]:
    try:
        return list(_manifest(folder).parts)
    except ModelError:
        return []


def _carry_over(folder: Path, draft: Path, replaced: set[str]) -> None:
    import shutil

    def leave_out(at: str, names: list[str]) -> set[str]:
        return replaced if Path(at) == folder else set()

    shutil.copytree(folder, draft, symlinks=True, ignore=leave_out, dirs_exist_ok=True)


def _swap(draft: Path, folder: Path) -> None:
    """Put `draft` in the place of `folder`, leaving at `draft` whatever is to be deleted."""
    inside = Path.cwd() if Path.cwd().is_relative_to(folder) else None
    if not folder.exists():
        draft.rename(folder)
    elif not _exchange(draft, folder):
        old = beside(folder, "old")
        try:
            folder.rename(old)
            draft.rename(folder)
        finally:
            if old.exists():
                old.rename(draft if folder.exists() else folder)
    if inside:
        os.chdir(inside)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can: then not even a power cut loses the model."""
    if sys.platform != "linux":
        return False
    import ctypes

    here, exchange = -100, 2  # AT_FDCWD, RENAME_EXCHANGE
    rename = getattr(ctypes.CDLL(None), "renameat2", None)
    return rename is not None and rename(here, bytes(first), here, bytes(second), exchange) == 0


def _write(file: Path, content: bytes) -> None:
    with file.open("xb") as sink:
        sink.write(content)
        sink.flush()
        os.fsync(sink.fileno())


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes().removeprefix(codecs.BOM_UTF8)
    except FileNotFoundError:
        raise ModelError("the model is damaged (this part is missing)", str(file), RELEARN) from None
    except OSError as error:
        fix = "Check that it is a file, and that you may read it."
        raise ModelError(f"cannot be read ({error.strerror})", str(file), fix) from None


def _count_lines(content: bytes) -> int:
    """Whole lines only, so that a file cut in its last line counts short. Every part ends with a line end."""
    return content.count(b"\n")


def _checksum(content: bytes) -> str:
    """The same for either kind of line end, since Git may change them on checkout."""
    return format(zlib.crc32(content.replace(b"\r", b"")), "08x")


def _unwritable(folder: Path, error: OSError) -> ModelError:
    return ModelError(f"the model cannot be written ({error.strerror or error})", str(folder), WRITE_FIX)
