"""Decide which of the archive's words a new text may use."""
