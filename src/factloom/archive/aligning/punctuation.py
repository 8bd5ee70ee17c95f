"""Learn the marks that the archive's figures are written with, which need not be those of its language."""

import re
from collections import Counter
from collections.abc import Sequence

from factloom.languages import Language
from factloom.languages.numerals import SPACES, Marks
from factloom.proof.sentences import Example
from factloom.proof.values.figures import FigureReader
from factloom.proof.values.quantities import ROUNDED, Numbers
from factloom.spelling.tables import NumberReading

_USUAL = (
    Marks(".", ","),
    Marks(",", "."),
    Marks(",", " "),
    Marks(".", " "),
    Marks(".", "'"),
    Marks(".", "’"),
)
_LEAST = 3
_MARKED = re.compile(rf"\d[.,'’{SPACES}]\d")
_SPACED = re.compile(rf"(?<=\d)[{SPACES}](?=\d\d\d\b)")
_MINUS = re.compile(r"(?<![^\s(])[-−](?=\d)")


def learn_marks(examples: Sequence[Example], language: Language) -> Marks:
    """Other marks than the language's own are taken if they read far more figures as their row's numbers."""
    own = language.numerals.marks
    rows = [(e.text, Numbers(e.facts)) for e in examples if _MARKED.search(e.text)]
    read = {marks: _explained(rows, language.with_marks(marks)) for marks in dict.fromkeys((own, *_USUAL))}
    best = max(read, key=lambda marks: read[marks])
    marks = best if read[best] >= read[own] + max(_LEAST, read[own] / 5) else own
    texts = [example.text for example in examples]
    group = _commonest(_SPACED, texts, marks.group) if marks.group in SPACES else marks.group
    return Marks(marks.decimal, group, _commonest(_MINUS, texts, marks.minus))


def _explained(rows: Sequence[tuple[str, Numbers]], language: Language) -> int:
    reader = FigureReader(language)
    count = 0
    for text, numbers in rows:
        quantities = [
            q for field in numbers.fields for q in numbers.quantities(NumberReading(field, ROUNDED))
        ]
        for figure in reader.in_figures(text) if quantities else ():
            marked = figure.decimals or not figure.digits.isdigit()
            count += bool(marked) and any(quantity.fits(figure) for quantity in quantities)
    return count


def _commonest(pattern: re.Pattern[str], texts: Sequence[str], otherwise: str) -> str:
    counts = Counter(mark for text in texts for mark in pattern.findall(text))
    return next((mark for mark, _ in counts.most_common(1)), otherwise)
