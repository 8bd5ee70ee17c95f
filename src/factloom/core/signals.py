"""A signal's handler, set for a while."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def handling(number: int, handler: Callable[[int, FrameType | None], object] | int) -> Iterator[None]:
    """Only the main thread may set a handler, so in any other this does nothing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)
