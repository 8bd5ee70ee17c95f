"""Overlap between texts and their references, on the scales that the E2E NLG Challenge published.

A metric is built on the references. It turns each text into counts that add up over rows, and a sum
of counts into a score. So one pass gives the corpus's score, each row's, and every bootstrap draw's.
"""

from factloom.evaluation.metrics.base import Counts, Metric, References
from factloom.evaluation.metrics.cider import Cider
from factloom.evaluation.metrics.nist import Nist
from factloom.evaluation.metrics.rouge import RougeL
from factloom.evaluation.metrics.sacre import Bleu, Chrf

__all__ = ["Bleu", "Chrf", "Cider", "Counts", "Metric", "Nist", "References", "RougeL"]
