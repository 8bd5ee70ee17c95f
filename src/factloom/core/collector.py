"""Python's search for cycles of garbage, which by default takes a seventh of a search's time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects between two collections. A search leaves cycles behind, so memory needs one now and then.
WRITING = 50_000
# Learning keeps millions of small objects and makes few cycles, so looking for those is wasted.
LEARNING = 2_000_000
# What outlives one collection is mostly a cache, which a second look would not free.
_YOUNG_TO_AN_OLDER = 100


@contextmanager
def seldom_collected(objects: int) -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(objects, _YOUNG_TO_AN_OLDER)
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # Counts what is left as old, which the usual thresholds would otherwise go through at once.
            gc.freeze()
            gc.unfreeze()
        gc.set_threshold(*usual)
