"""Find the values and claims of a text, and hold them against its row. Nothing is learned here."""
