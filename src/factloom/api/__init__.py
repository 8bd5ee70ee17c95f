"""All that a command can do, for a program. What `factloom.__all__` does not name is internal."""

from factloom.api.evaluating import evaluate
from factloom.api.learning import learn, learn_rows
from factloom.api.model import Model, load

__all__ = ["Model", "evaluate", "learn", "learn_rows", "load"]
