"""The WebNLG benchmark's XML: each entry is a row of triples, and its texts are references."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, iterparse

from factloom.core.errors import InputError
from factloom.formats.columns import ID, REFERENCES, TRIPLES
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Record
from factloom.formats.streams import OpenInput

_LITERAL = re.compile(r'"(.*)"(?:@[\w-]+|\^\^\S+)?', re.DOTALL)


def read_webnlg(source: OpenInput, options: ReadOptions, warn: Warn, sample: int | None) -> Iterator[Record]:
    number = 0
    try:
        for _, element in iterparse(source.stream):
            if element.tag == "entry" and element.find("modifiedtripleset") is not None:
                number += 1
                yield _record(element, f"{source.name}, entry {number}")
                element.clear()
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"this is not valid XML ({error})", source.name, "Mend it at that place.") from None
    if not number:
        fix = "WebNLG's is the only XML that factloom reads; save other data as CSV or JSON Lines."
        raise InputError("this XML has no <entry> with a <modifiedtripleset>", source.name, fix)


def _record(entry: Element, place: str) -> Record:
    triples = [(triple.text or "").split(" | ", 2) for triple in entry.iterfind("modifiedtripleset/mtriple")]
    # The enriched release has each text in an element of its own.
    texts = (" ".join((lex.findtext("text") or lex.text or "").split()) for lex in entry.iterfind("lex"))
    record: dict[str, object] = {ID: entry.get("eid")}
    if any(len(triple) != 3 for triple in triples):
        fix = "Write it as subject | relation | object."
        return place, record, InputError("an <mtriple> does not have three parts", place, fix)
    record[TRIPLES] = [
        [_entity(subject), relation.strip(), _entity(value)] for subject, relation, value in triples
    ]
    record[REFERENCES] = [text for text in texts if text]
    return place, record, record


def _entity(written: str) -> str:
    literal = _LITERAL.fullmatch(written.strip())
    return (literal[1] if literal else written).replace("_", " ").strip()
