"""An ordered map over local processes.

The standard pools can hang when a worker is killed, and leave workers behind when the parent is.
Here each worker has a pipe of its own, so the death of either side is an end of file to the other.
"""

import multiprocessing
import pickle
import signal
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Self

from factloom.core.collector import WRITING, seldom_collected
from factloom.core.errors import FactloomError
from factloom.core.signals import handling

# Batches that a worker may finish ahead of a slow one. It bounds memory.
_LEAD = 8


class Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._workers: list[tuple[BaseProcess, Connection]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()

    def map(self, function: Callable[[Any], Any], batches: Iterable[Any]) -> Iterator[Any]:
        """One map runs at a time."""
        waiting = iter(batches)
        busy: dict[Any, int] = {}
        done: dict[int, Any] = {}
        sent = given = 0
        idle = self._start(pickle.dumps(function))
        while True:
            while idle and sent - given < _LEAD * self._jobs:
                if (batch := next(waiting, waiting)) is waiting:
                    break
                with _watching():
                    idle[-1].send(batch)
                busy[idle.pop()], sent = sent, sent + 1
            if given == sent:
                self._stop()
                return
            for pipe in wait(busy, 0 if given in done else None):
                assert isinstance(pipe, Connection)
                with _watching():
                    done[busy.pop(pipe)] = pipe.recv()
                idle.append(pipe)
                break
            else:
                result, error = done.pop(given)
                if error:
                    raise error
                given += 1
                yield result

    def _start(self, function: bytes) -> list[Connection]:
        self._stop()
        # A fork would copy the locks that other threads hold, the progress bar's among them.
        context = multiprocessing.get_context("spawn")
        for _ in range(self._jobs):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            with _deaf_to_interrupts():
                process.start()
                self._workers.append((process, ours))
            theirs.close()
        with _watching():
            for _, pipe in self._workers:
                pipe.send_bytes(function)
        return [pipe for _, pipe in self._workers]

    def _stop(self) -> None:
        for process, pipe in self._workers:
            process.kill()
            process.join()
            pipe.close()
        self._workers.clear()


def _work(pipe: Connection) -> None:
    with suppress(EOFError, OSError), seldom_collected(WRITING):
        function = pickle.loads(pipe.recv_bytes())
        while True:
            batch = pipe.recv()
            try:
                outcome = function(batch), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send((None, error))
            else:
                pipe.send(outcome)


@contextmanager
def _watching() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        fix = "If the machine ran out of memory, try fewer jobs."
        raise FactloomError("a worker process was stopped before its work was done", "--jobs", fix) from None


def _deaf_to_interrupts() -> AbstractContextManager[None]:
    """A child inherits this from its first instruction, so Ctrl-C is the parent's alone to answer."""
    return handling(signal.SIGINT, signal.SIG_IGN)
