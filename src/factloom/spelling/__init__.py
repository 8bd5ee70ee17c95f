"""A value as words."""
