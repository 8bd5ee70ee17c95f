"""Where factloom keeps what it can fetch or work out again: parsers, and plans."""

import os
from pathlib import Path


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("FACTLOOM_CACHE") or user_cache_path("factloom"))
