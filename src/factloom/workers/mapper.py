"""Where batches of work run: in this process, in several, or on a cluster. Order is always kept."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from factloom.core.errors import InputError

# As the builtin `map`, which is one. The function must pickle: each worker is sent it once, and keeps it.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


@contextmanager
def open_mapper(jobs: int = 1, scheduler: str | None = None) -> Iterator[Mapper]:
    """No worker of ours outlives the block."""
    if jobs < 1:
        raise InputError(f"{jobs} is not a number of processes", "jobs", "Give 1 or more.")
    if scheduler is not None:
        from factloom.workers.cluster import Cluster

        with Cluster(scheduler) as cluster:
            yield cluster.map
    elif jobs > 1:
        from factloom.workers.processes import Processes

        with Processes(jobs) as processes:
            yield processes.map
    else:
        yield map
