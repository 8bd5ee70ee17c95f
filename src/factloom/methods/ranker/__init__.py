"""Kondadadi, Howald and Schilder (2013): a ranking SVM picks each next sentence. With their baseline."""

from factloom.methods.ranker.scoring import DocumentScorer

__all__ = ["DocumentScorer"]
