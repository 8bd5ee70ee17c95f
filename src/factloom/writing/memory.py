"""Work that is done once for each key, where threads wait only for the key that they share."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memory(Generic[T]):
    """Holds the latest `size` results. `get` only looks one up."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._done: dict[Hashable, T] = {}
        self._doing: dict[Hashable, threading.Lock] = {}
        self._storing = threading.Lock()
        self.get = self._done.get

    def __len__(self) -> int:
        return len(self._done)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        try:
            with self._doing.setdefault(key, threading.Lock()):
                if (result := self._done.get(key)) is None:
                    result = work()
                    with self._storing:
                        if len(self._done) >= self._size:
                            del self._done[next(iter(self._done))]
                        self._done[key] = result
                return result
        finally:
            self._doing.pop(key, None)
