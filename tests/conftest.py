import os
from pathlib import Path

import pytest
from hypothesis import settings

from factloom.archive.syntax.parser import load_parser
from factloom.languages import language_for

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Each test searches for itself, and leaves nothing in the user's cache.
os.environ["FACTLOOM_PLANS"] = "off"

CORPORA = Path(os.environ.get("FACTLOOM_CORPORA") or Path(__file__).parents[2] / "shared" / "corpora")


@pytest.fixture(scope="session")
def corpus():
    """The path of a file in the public corpora; the test is skipped where they are absent."""

    def path(name):
        if not (CORPORA / name).exists():
            pytest.skip(f"{name} is not under FACTLOOM_CORPORA")
        return CORPORA / name

    return path


@pytest.fixture(scope="session", autouse=True)
def english_parser():
    """Fetched before any test, so that what `offline=True` finds does not depend on the order of tests."""
    return load_parser(language_for("en"))


@pytest.fixture(scope="session")
def parser(english_parser):
    if english_parser is None:
        pytest.skip("the English parser could not be fetched")
