"""Gives plain sentences, bullets and headings the places that their fields have in the archive."""

from collections.abc import Callable, Sequence
from itertools import groupby

from factloom.core.bound import PLAIN, Bound
from factloom.core.facts import Facts, Link
from factloom.model.layout import Layout
from factloom.planning.mentions import is_understood

# After every place that a field can have.
_END = 2.0


def arranged(prose: Sequence[Bound], bullets: Sequence[Bound], facts: Facts, layout: Layout) -> list[Bound]:
    """The method's own sentences keep their order, and nothing comes between those of one paragraph.

    A plain sentence or a bullet follows the last paragraph that the archive would begin before it.
    """
    if layout.openers:
        return list(prose)
    starts: list[float] = []
    keys: list[tuple[int, float, int]] = []
    said: tuple[str, ...] = ()
    for n, sentence in enumerate(prose):
        fields = sentence.template.says
        if n == 0 or not _is_loose(sentence, facts):
            if n == 0 or layout.parts(said, fields):
                starts.append((_place(sentence, layout) or 0.0) if n else 0.0)
            said = fields or said
        keys.append((len(starts), -1.0, n))

    def key(sentence: Bound, order: int) -> tuple[int, float, int]:
        place = _place(sentence, layout)
        place = (_END if sentence.block else 0.0) if place is None else place
        return max((n for n, start in enumerate(starts, 1) if start <= place), default=0), place, order

    lines = [(key(bullet, max(bullet.said, default=0)), bullet) for bullet in bullets]
    moved = [key(s, n) if n and _is_loose(s, facts) else keys[n] for n, s in enumerate(prose)]
    text = _sorted([*zip(moved, prose, strict=True), *lines])
    return text if is_understood(text, facts) else [*prose, *_sorted(lines)]


def with_bullets_in_order(body: list[Bound], pinned: Sequence[str]) -> list[Bound]:
    """In each run of bullets, those of the editor's fields come first."""

    def place(line: Bound) -> int:
        return min(
            (pinned.index(field) for field in line.template.says if field in pinned), default=len(pinned)
        )

    runs = groupby(body, lambda line: line.block == "bullet")
    return [line for bulleted, run in runs for line in (sorted(run, key=place) if bulleted else run)]


def with_headings(
    body: list[Bound], facts: Facts, layout: Layout, heading: Callable[[str], Bound | None]
) -> list[Bound]:
    """A text has all its headings or none, since under the wrong one a true sentence misleads."""
    sections: list[str] = []
    for sentence in body:
        own = [layout.fields[field].heading for field in sentence.template.says if field in layout.fields]
        sections.append(max(own, key=own.count) if own else sections[-1] if sections else "")
    if not any(sections):
        return body
    order = sorted(dict.fromkeys(sections), key=bool)
    pairs = sorted(zip(sections, body, strict=True), key=lambda pair: order.index(pair[0]))
    headings = {text: heading(text) for text in order if text}
    if not all(headings.values()) or not is_understood([sentence for _, sentence in pairs], facts):
        return body
    text: list[Bound] = []
    for section, under in groupby(pairs, lambda pair: pair[0]):
        text += [*filter(None, [headings.get(section)]), *(sentence for _, sentence in under)]
    return text


def _place(sentence: Bound, layout: Layout) -> float | None:
    """By the fields that are where the archive has them, in prose or in bullets."""
    placed = (field for field in sentence.template.says if field in layout.fields)
    return layout.place(field for field in placed if layout.fields[field].bulleted == bool(sentence.block))


def _sorted(keyed: Sequence[tuple[tuple[int, float, int], Bound]]) -> list[Bound]:
    return [sentence for _, sentence in sorted(keyed, key=lambda pair: pair[0])]


def _is_loose(sentence: Bound, facts: Facts) -> bool:
    """Whether it is plain wording that has no place yet. That for an item has its turn in the list."""
    return sentence.sources[0] == (PLAIN,) and all(facts[n].link is not Link.ITEM for n in sentence.said)
