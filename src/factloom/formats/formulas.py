"""The quote that keeps a spreadsheet from running a CSV cell as a formula."""

import re

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠](?![\d.,]*\Z)|\s*[=@＝＠]")
# Other programs guard a signed number too.
_GUARD = re.compile(r"'(?=[\t\r]|\s*[=+\-@＝＋－＠])")


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if _GUARD.match(cell) else cell
