"""Learn how an organisation writes from its archive, then write new rows of data truthfully.

The names below are the public interface. Everything else is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from factloom.api import Model, evaluate, learn, load
from factloom.core.errors import FactloomError, InputError, ModelError
from factloom.core.results import Result, Span
from factloom.model.records import Summary

if TYPE_CHECKING:
    from factloom.proof.check import Verdict
    from factloom.writing.gaps import Gaps

__all__ = [
    "FactloomError",
    "Gaps",
    "InputError",
    "Model",
    "ModelError",
    "Result",
    "Span",
    "Summary",
    "Verdict",
    "evaluate",
    "learn",
    "load",
]

# Generating needs neither, and should not wait for them to be imported.
_ON_DEMAND = {"Gaps": "factloom.writing.gaps", "Verdict": "factloom.proof.check"}


def __getattr__(name: str) -> object:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'factloom' has no attribute '{name}'")
    return getattr(import_module(_ON_DEMAND[name]), name)
