"""Find where a text writes the values of its row."""
