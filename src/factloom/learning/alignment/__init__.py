"""Find where each text writes the values of its row, and learn how the archive spells them."""

from factloom.learning.alignment.aligner import Aligner
from factloom.learning.alignment.archive import learn_alignment

__all__ = ["Aligner", "learn_alignment"]
