"""Learn how an organisation writes from its archive, then write new rows of data truthfully.

The names below are the public interface. Everything else is internal, and may change.
"""

from factloom.api import Model, learn, load
from factloom.core.errors import FactloomError, InputError, ModelError
from factloom.core.results import Result, Span
from factloom.model.records import Summary

__all__ = ["FactloomError", "InputError", "Model", "ModelError", "Result", "Span", "Summary", "learn", "load"]
