"""Where factloom keeps what it can fetch or work out again: parsers and plans, and values that recur."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")

# Gives an equal value that was seen lately, so that an archive holds each common word or span only once.
shared = cast("Callable[[T], T]", lru_cache(2**15, typed=True)(lambda value: value))


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("FACTLOOM_CACHE") or user_cache_path("factloom"))
