"""Kondadadi, Howald and Schilder (2013): a ranking SVM picks each next sentence. With their baseline."""
