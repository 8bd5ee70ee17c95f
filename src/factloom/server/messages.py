"""Messages as a page shows them. The engine's fixes name flags and commands, which a page does not have."""

import re

_ON_A_PAGE = {
    "--decimal": "Choose the decimal mark under “Numbers and dates”.",
    "--dates": "Choose the order of dates under “Numbers and dates”.",
    "--text": "Check which column holds the texts.",
    "--sheet": "To use another sheet, save it as a file of its own.",
    "`factloom gaps": "Try your rows on the page Gaps.",
    "`factloom learn": "Relearn the model.",
}
_FLAG = re.compile(r"(?<!\S)--[a-z]{3,}|`factloom [a-z]+")
_SENTENCE_END = re.compile(r"(?<=[.?])( +)(?=[A-Z])|(\n)")


def for_page(message: str) -> str:
    first, *rest = filter(None, _SENTENCE_END.split(message))
    # The first sentence is the cause, and any flag in it is the user's own text.
    return (first + "".join(map(_sentence, rest))).strip()


def _sentence(sentence: str) -> str:
    if not (flag := _FLAG.search(sentence)):
        return sentence
    before, _, _ = sentence[: flag.start()].rpartition(", or ")
    return f"{before}." if before else _ON_A_PAGE.get(flag[0], "")
