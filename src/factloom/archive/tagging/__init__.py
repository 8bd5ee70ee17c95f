"""Plain texts into an archive: find the values in each text, then group them into its record."""

from factloom.archive.tagging.tagger import Tagged, Tagger, tag_rows

__all__ = ["Tagged", "Tagger", "tag_rows"]
