"""What an .xlsx sheet shows but Calamine does not give: errors, and the zeros that pad a code."""

import io
import posixpath
import re
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

_REFERENCE = re.compile(r"([A-Z]{1,3})(\d+)")
# 00000, or 00000-0000 as postal codes have it; a mark between the zeros may be escaped.
_PADDING = re.compile(r"00+(?:\\?[- ]0+)*")
_BLOCK = 1 << 20


def displayed_cells(workbook: bytes, sheet: str) -> dict[tuple[int, int], str]:
    """The text of each such cell, by row and column from 0. Empty for workbooks of other formats."""
    try:
        with ZipFile(io.BytesIO(workbook)) as files:
            part, paddings = _part(files, sheet), _paddings(files)
            return dict(_cells(files, part, paddings)) if paddings or _has_errors(files, part) else {}
    except (BadZipFile, KeyError, ElementTree.ParseError, zlib.error):
        return {}


def _part(files: ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(files.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = {s.get("name"): value for s in sheets for key, value in s.attrib.items() if key.endswith("}id")}
    links = ElementTree.fromstring(files.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    return posixpath.join("/xl", targets[ids[name]]).lstrip("/")


def _paddings(files: ZipFile) -> dict[str, str]:
    """The number formats that pad with zeros, by the number of each cell style that uses one."""
    if "xl/styles.xml" not in files.namelist():
        return {}
    styles = ElementTree.fromstring(files.read("xl/styles.xml"))
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind(".//{*}numFmt")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(n): code.replace("\\", "") for n, code in enumerate(used) if _PADDING.fullmatch(code)}


def _has_errors(files: ZipFile, part: str) -> bool:
    """A quick look, which spares most workbooks a second parse."""
    tail = b""
    with files.open(part) as sheet:
        while block := sheet.read(_BLOCK):
            if b't="e"' in tail + block:
                return True
            tail = block[-4:]
    return False


def _cells(files: ZipFile, part: str, paddings: dict[str, str]) -> Iterator[tuple[tuple[int, int], str]]:
    with files.open(part) as sheet:
        for _, element in ElementTree.iterparse(sheet):
            if not element.tag.endswith("}row"):
                continue
            for cell in element:
                value, kind = cell.findtext("{*}v", ""), cell.get("t", "n")
                padding = paddings.get(cell.get("s", "0")) if kind == "n" and value.isdigit() else None
                if (padding or kind == "e") and (at := _REFERENCE.fullmatch(cell.get("r", ""))):
                    yield (int(at[2]) - 1, _column(at[1])), _padded(value, padding) if padding else value
            element.clear()


def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters))) - 1


def _padded(digits: str, pattern: str) -> str:
    left = list(digits.zfill(pattern.count("0")))
    shown = [left.pop() if mark == "0" else mark for mark in reversed(pattern)]
    return "".join([*left, *reversed(shown)])
