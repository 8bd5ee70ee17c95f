"""Files and folders that appear whole or not at all."""

import glob
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from factloom.core.errors import FactloomError

WRITE_FIX = "Check that the folder exists, that you may write to it, and that the disk has room."
# A name holds 255 bytes, and a character may take four.
_NAME_KEPT, _RANDOM_BYTES = 48, 4


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the name `path` only if the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, never replaced.
            with Path(path).open("wb") as file:
                yield file
            return
        target = Path(path).resolve()
        with drafted(target) as draft:
            with draft.open("wb", buffering=1 << 16) as file:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FactloomError(f"cannot be written ({error.strerror or error})", str(path), WRITE_FIX) from None


@contextmanager
def drafted(target: Path, folder: bool = False) -> Iterator[Path]:
    """A new file or folder beside `target`, which is gone after the block unless it was renamed.

    A run that is killed cannot remove its draft, but it does lose its lock on it. So the next can.
    """
    pattern = f".{glob.escape(target.name[:_NAME_KEPT])}.{'[0-9a-f]' * 2 * _RANDOM_BYTES}.part"
    for left in target.parent.glob(pattern):
        with ExitStack() as stack:
            if _lock(left, stack):
                _remove(left)
    draft = beside(target, "part")
    with ExitStack() as stack:
        stack.callback(_remove, draft)
        if folder:
            draft.mkdir(parents=True)
        else:
            draft.touch(exist_ok=False)
        _lock(draft, stack)
        yield draft


def beside(target: Path, purpose: str) -> Path:
    """An unused hidden name on the same file system, so that a rename to `target` is one step."""
    return target.with_name(f".{target.name[:_NAME_KEPT]}.{os.urandom(_RANDOM_BYTES).hex()}.{purpose}")


def _lock(path: Path, until: ExitStack) -> bool:
    """False if another run holds the lock, or if the system has no such locks."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        handle = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        until.callback(os.close, handle)
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _remove(path: Path) -> None:
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        import shutil

        shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
