"""Texts that come without data: a table's column, a text file, or a folder of text files."""

import re
from collections.abc import Iterator
from pathlib import Path

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.formats.archives import make_archive
from factloom.formats.decoding import read_lines, undecoded
from factloom.formats.options import AUTOMATIC, ReadOptions, Warn, unheard
from factloom.formats.prose import BULLET, plain_text
from factloom.formats.reading import Location, read_archive
from factloom.formats.streams import extension, open_input

_PLAIN = (".txt", ".text", ".md")
_PAGES = (".html", ".htm")
_BLANK_LINE = re.compile(r"\n\s*\n")
_WRAP = re.compile(rf"[^\S\n]*\n(?!{BULLET})\s*")


def read_texts(path: Location, options: ReadOptions = AUTOMATIC, warn: Warn = unheard) -> list[Row]:
    """In a folder, each file is a text. In a text file, blank lines part them, or else each line is one."""
    source = Path(path)
    if source.is_dir():
        rows = list(_in_folder(source, options, warn))
    elif extension(source.name) in _PLAIN and not options.format:
        content = _content(source, options, warn)
        texts = _BLANK_LINE.split(content) if _BLANK_LINE.search(content) else content.split("\n")
        rows = [
            Row(str(n), {}, _unwrapped(text), place=f"{path}, text {n}") for n, text in enumerate(texts, 1)
        ]
    else:
        return read_archive(path, options, warn)
    if not any(row.text for row in rows):
        fix = f"Put one text in each file, with a name that ends in {', '.join((*_PLAIN, *_PAGES))}."
        raise InputError("there are no texts here", str(path), fix)
    return make_archive(((row, {options.text: row.text}) for row in rows), str(path), options, warn).rows


def _in_folder(folder: Path, options: ReadOptions, warn: Warn) -> Iterator[Row]:
    passed_over = []
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder)
        if not file.is_file() or any(part.startswith(".") for part in name.parts):
            continue
        if extension(file.name) not in (*_PLAIN, *_PAGES):
            passed_over.append(name)
            continue
        content = _content(file, options, warn) if file.stat().st_size else ""
        text = "\n\n".join(map(_unwrapped, _BLANK_LINE.split(plain_text(content))))
        yield Row(name.with_suffix("").as_posix(), {}, text, place=str(file))
    if passed_over:
        which = f"{len(passed_over):,}, such as {passed_over[0]}"
        warn(f"{folder}: files that are not plain text are passed over: {which}.")


def _content(file: Path, options: ReadOptions, warn: Warn) -> str:
    with open_input(file, "csv") as source:
        content = "\n".join(line.rstrip("\r\n") for line in read_lines(source, options.encoding, warn))
    if fault := undecoded(content, str(file)):
        raise fault
    return content.strip()


def _unwrapped(paragraph: str) -> str:
    """Lines that were wrapped at a margin as one. Each bullet keeps its own."""
    return _WRAP.sub(" ", paragraph.strip())
