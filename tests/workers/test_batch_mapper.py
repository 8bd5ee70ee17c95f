"""The ordered map, on real processes."""

import os
import signal
from itertools import count, islice

import pytest

from factloom.core.errors import FactloomError
from factloom.workers.mapper import open_mapper


def test_processes_keep_order_and_read_only_a_little_ahead():
    numbers = count()
    with open_mapper(jobs=2) as mapper:
        assert list(islice(mapper(str, numbers), 50)) == [str(n) for n in range(50)]
    assert next(numbers) < 70


def test_an_error_in_a_worker_is_raised_in_its_turn():
    with open_mapper(jobs=2) as mapper:
        results = mapper(int, ["1", "x"])
        assert next(results) == 1
        with pytest.raises(ValueError, match="invalid literal"):
            next(results)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_process_is_reported_and_not_waited_for():
    with open_mapper(jobs=2) as mapper, pytest.raises(FactloomError, match="worker process was stopped"):
        list(mapper(signal.raise_signal, [signal.SIGKILL]))
