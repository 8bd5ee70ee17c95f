"""Find what the wording of a text claims beyond its values."""
