"""Reads `edits.toml`."""

import tomllib

from factloom.core.notation import parse_template
from factloom.model.edits_records import Added, EditsFile, Quoted


def parse_edits(content: bytes, place: str) -> EditsFile:
    found = tomllib.loads(content.decode("utf-8-sig"))
    ban = tuple(Quoted(text, parse_template(text), 0) for text in found.get("ban", ()))
    added = tuple(Added(Quoted(text, parse_template(text), 0)) for text in found.get("templates", ()))
    return EditsFile(ban=ban, templates=added)
