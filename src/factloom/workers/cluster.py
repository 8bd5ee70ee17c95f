"""An ordered map over a Dask cluster. It needs the extra `cluster`.

The function travels as a worker plugin: the scheduler gives it once to each worker, also to one
that joins late or is restarted. Tasks carry only their batch, so a lost one is simply run again.
"""

import logging
import pickle
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any, Self

from factloom.core.errors import FactloomError, InputError

try:
    import distributed
except ImportError:
    raise InputError("a cluster needs Dask", "--scheduler", "Run `pip install distributed`.") from None

# How long to wait for the scheduler, for a first worker, and for one to come back when all are gone.
_CONNECT_SECONDS, _WORKER_SECONDS, _RESTART_SECONDS = 10, 60, 20
_POLL_SECONDS = 1
# Enough that no thread waits for its next batch, and few enough to bound memory.
_BATCHES_A_THREAD = 4


class Cluster:
    def __init__(self, address: str) -> None:
        self._place = f"--scheduler {address}"
        self._plugins: list[str] = []
        fix = "Check that a Dask scheduler listens there, and give it as tcp://HOST:PORT."
        # To Dask, no address is a request to start a cluster.
        if not address.strip():
            raise InputError("the address is empty", "--scheduler", fix)
        try:
            self._client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"cannot connect ({error})", self._place, fix) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with _quiet():
            if self._client.status == "running":
                for name in self._plugins:
                    with suppress(Exception):
                        self._client.unregister_worker_plugin(name)
            with suppress(Exception):
                self._client.close(timeout=_CONNECT_SECONDS)

    def map(self, function: Callable[[Any], Any], batches: Iterable[Any]) -> Iterator[Any]:
        name = f"factloom-{uuid.uuid4().hex}"
        with self._watching():
            threads = self._install(name, function)
        running: deque[Any] = deque()
        for batch in batches:
            with self._watching():
                # As bytes, since Dask would search a list for tasks of its own.
                running.append(self._client.submit(_call, name, pickle.dumps(batch), pure=False))
            if len(running) >= _BATCHES_A_THREAD * threads:
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def _install(self, name: str, function: Callable[[Any], Any]) -> int:
        self._await_worker(_WORKER_SECONDS, "the cluster has no workers")
        self._plugins.append(name)
        try:
            self._client.register_plugin(_Resident(pickle.dumps(function), version("factloom")), name=name)
        except ImportError as error:
            fix = "Install the same factloom on every worker."
            raise InputError(f"a worker cannot run factloom ({error})", self._place, fix) from None
        return max(1, sum(self._client.nthreads().values()))

    def _result(self, future: Any) -> Any:
        with self._watching():
            while True:
                with suppress(TimeoutError):
                    return pickle.loads(future.result(_POLL_SECONDS))
                # Dask itself would keep the task for ever, for a worker that may never come.
                self._await_worker(_RESTART_SECONDS, "the cluster has lost all its workers")

    def _await_worker(self, seconds: float, cause: str) -> None:
        try:
            self._client.wait_for_workers(1, timeout=seconds)
        except TimeoutError:
            raise InputError(cause, self._place, "Start one with `dask worker`, then run again.") from None

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except (
            OSError,
            CancelledError,
            distributed.KilledWorker,
            distributed.client.ClosedClientError,
        ) as error:
            fix = "Check the scheduler's and the workers' logs, then run again."
            raise FactloomError(
                f"the cluster failed ({error or type(error).__name__})", self._place, fix
            ) from None


class _Resident(distributed.WorkerPlugin):
    """The function, living on a worker for the length of one map."""

    def __init__(self, function: bytes, release: str) -> None:
        self._pickled, self._release = function, release

    def setup(self, worker: object) -> None:
        self._lock = threading.Lock()
        self._function: Callable[[Any], Any] | None = None

    def call(self, batch: object) -> object:
        # The work is pure Python, so a worker's threads lose nothing by taking turns.
        with self._lock:
            if self._function is None:
                if (found := version("factloom")) != self._release:
                    cause = f"a worker has factloom {found}, and this is {self._release}"
                    raise InputError(cause, "--scheduler", "Install the same release on every worker.")
                self._function = pickle.loads(self._pickled)
            return self._function(batch)


def _call(name: str, batch: bytes) -> bytes:
    resident = distributed.get_worker().plugins[name]
    assert isinstance(resident, _Resident)
    return pickle.dumps(resident.call(pickle.loads(batch)))


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback for each connection that it finds closed while it is itself closing."""
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)
