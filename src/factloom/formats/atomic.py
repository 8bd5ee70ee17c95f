"""Files that appear whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from factloom.core.errors import FactloomError

WRITE_FIX = "Check that the folder exists, that you may write to it, and that the disk has room."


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
        draft = beside(target, "part")
        try:
            with draft.open("xb", buffering=1 << 16) as file:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FactloomError(f"cannot be written ({error.strerror or error})", str(path), WRITE_FIX) from None


def beside(target: Path, purpose: str) -> Path:
    """An unused hidden name on the same file system, so that a rename to `target` is one step."""
    return target.with_name(f".{target.name[:48]}.{os.urandom(4).hex()}.{purpose}")
