"""Hold any text against its row, with what a model has learned of the archive's values and wording."""

from factloom.proof.check.checker import Checker
from factloom.proof.check.verdicts import Finding, Verdict

__all__ = ["Checker", "Finding", "Verdict"]
