"""Two fields that are the ends of one span, as `salary_min` and `salary_max` are, and are said together."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from factloom.languages.plain import PhraseBook


class FieldSpan(NamedTuple):
    """`name` is what the two names share, and `form` is "range", "period" or "pair"."""

    name: str
    form: str
    fields: tuple[str, str]


def spans_among(names: Mapping[str, str], book: PhraseBook) -> Iterator[FieldSpan]:
    """`names` has the name of each field within its owner."""
    fields = {book.label(name).words: field for field, name in names.items()}
    for label, field in fields.items():
        words = label.split()
        for n, word in enumerate(words):
            for form, ends in book.spans.items():
                if other := word in ends and fields.get(" ".join((*words[:n], ends[word], *words[n + 1 :]))):
                    # From 9 months to 4 years is no span of one unit.
                    units = {book.label(names[end]).unit for end in (field, other)} - {""}
                    name = " ".join(words[:n] + words[n + 1 :]) or form
                    yield from [FieldSpan(name, form, (field, other))] * (len(units) < 2)
