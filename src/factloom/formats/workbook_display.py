"""What an .xlsx sheet shows but Calamine does not give: errors, codes, percentages, durations, digits."""

import io
import posixpath
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from msgspec import Struct

from factloom.formats.numerals import SHEET_DIGITS, duration_text

# From a number as the sheet stores it to what its cell shows, or to None if that is the number.
Shower = Callable[[str], str | None]

_REFERENCE = re.compile(r"([A-Z]{1,3})(\d+)")
# The formats of interest that a workbook uses by number, without spelling them out.
_BUILT_IN = {"9": "0%", "10": "0.00%", "45": "mm:ss", "46": "[h]:mm:ss"}
# 00000, or 00000-0000 as postal codes have it.
_PADDING = re.compile(r"00+(?:[- ]0+)*")
_PERCENT = re.compile(r"\+?[#,]*0(?:\.([0#]+))? ?%(?:_.)?")
_DURATION = re.compile(r"\[(h)h?\]:mm(:ss)?|\[mm?\]:ss|mm?:ss")
_LONG_INTEGER = re.compile(rf"-?\d{{{SHEET_DIGITS + 1},}}")
_WORTH_PARSING = re.compile(rf't="e"|v>{_LONG_INTEGER.pattern}'.encode())
_BLOCK, _OVERLAP = 1 << 20, 32


class SheetDisplay(Struct, frozen=True):
    """`cells` has the text of each such cell, by row and column from 0."""

    cells: dict[tuple[int, int], str] = {}
    counts_from_1904: bool = False


def sheet_display(workbook: bytes, sheet: str) -> SheetDisplay:
    """Nothing, for workbooks of other formats."""
    try:
        with ZipFile(io.BytesIO(workbook)) as files:
            book = ElementTree.fromstring(files.read("xl/workbook.xml"))
            part, showers = _part(files, book, sheet), _showers(files)
            cells = dict(_cells(files, part, showers)) if showers or _worth_parsing(files, part) else {}
            late = any(each.get("date1904") in ("1", "true") for each in book.iterfind("{*}workbookPr"))
            return SheetDisplay(cells, late)
    except (BadZipFile, KeyError, ElementTree.ParseError, zlib.error):
        return SheetDisplay()


def _part(files: ZipFile, book: ElementTree.Element, name: str) -> str:
    sheets = book.iterfind(".//{*}sheet")
    ids = {s.get("name"): value for s in sheets for key, value in s.attrib.items() if key.endswith("}id")}
    links = ElementTree.fromstring(files.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    return posixpath.join("/xl", targets[ids[name]]).lstrip("/")


def _showers(files: ZipFile) -> dict[str, Shower]:
    """By the number of each cell style whose format changes what a number means."""
    if "xl/styles.xml" not in files.namelist():
        return {}
    styles = ElementTree.fromstring(files.read("xl/styles.xml"))
    own = {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind(".//{*}numFmt")}
    codes = _BUILT_IN | own
    used = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(n): shower for n, code in enumerate(used) if (shower := _shower(code))}


def _shower(code: str) -> Shower | None:
    code = code.replace("\\", "").partition(";")[0]
    if _PADDING.fullmatch(code):
        return partial(_padded, pattern=code)
    if found := _PERCENT.fullmatch(code):
        return partial(_percentage, places=len(found[1] or ""))
    if found := _DURATION.fullmatch(code):
        return partial(_duration, hours=bool(found[1]), seconds=bool(found[2]))
    return None


def _worth_parsing(files: ZipFile, part: str) -> bool:
    """A quick look for errors and long integers, which spares most workbooks a second parse."""
    tail = b""
    with files.open(part) as sheet:
        while block := sheet.read(_BLOCK):
            if _WORTH_PARSING.search(tail + block):
                return True
            tail = block[-_OVERLAP:]
    return False


def _cells(files: ZipFile, part: str, showers: dict[str, Shower]) -> Iterator[tuple[tuple[int, int], str]]:
    with files.open(part) as sheet:
        for _, element in ElementTree.iterparse(sheet):
            if not element.tag.endswith("}row"):
                continue
            for cell in element:
                if (shown := _shown(cell, showers)) and (at := _REFERENCE.fullmatch(cell.get("r", ""))):
                    yield (int(at[2]) - 1, _column(at[1])), shown
            element.clear()


def _shown(cell: ElementTree.Element, showers: dict[str, Shower]) -> str | None:
    value, kind = cell.findtext("{*}v", ""), cell.get("t", "n")
    if kind == "n" and value and (shower := showers.get(cell.get("s", "0"))):
        with suppress(ArithmeticError, ValueError):
            return shower(value)
    return value if kind == "e" or (kind == "n" and _LONG_INTEGER.fullmatch(value)) else None


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**n for n, letter in enumerate(reversed(letters))) - 1


def _padded(digits: str, pattern: str) -> str | None:
    if not digits.isdigit():
        return None
    left = list(digits.zfill(pattern.count("0")))
    shown = [left.pop() if mark == "0" else mark for mark in reversed(pattern)]
    return "".join([*left, *reversed(shown)])


def _percentage(share: str, places: int) -> str:
    hundredths = Decimal(f"{float(share):.{SHEET_DIGITS}g}") * 100
    return f"{hundredths.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP):f}%"


def _duration(days: str, hours: bool, seconds: bool) -> str:
    length = timedelta(seconds=round(timedelta(float(days)).total_seconds()))
    if not hours:
        # Minutes and seconds are written as hours and minutes are.
        length *= 60
    return duration_text(length) if seconds else duration_text(length).rpartition(":")[0]
