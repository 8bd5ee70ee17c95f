"""Dependency parses of an archive's sentences."""
