"""The frontier of an unfinished sentence: the words that its next phrase may hang on, outermost first.

It also holds the debts that punctuation leaves: an aside awaits its closing comma, and a list its
conjunction. Learning replays the archive's sentences on the same frontier that the search uses.
"""

from collections.abc import Iterator

from factloom.model.phrases import Host, Shape

Frontier = tuple[Host, ...]

_ASIDE: Host = (",",)
_LIST: Host = ("…",)
NO_HOST = -1


def open_hosts(frontier: Frontier) -> Iterator[tuple[str, int]]:
    """Each label with its depth, nearest first. Nothing reaches past an unfinished list."""
    seen = set()
    for depth in range(len(frontier) - 1, -1, -1):
        if frontier[depth] == _LIST:
            return
        if frontier[depth] != _ASIDE:
            for label in frontier[depth]:
                if label not in seen:
                    seen.add(label)
                    yield label, depth


def may_end(frontier: Frontier) -> bool:
    return _LIST not in frontier


def advance(
    frontier: Frontier, label: str, depth: int, shape: Shape, hosts: Frontier, has_comma: bool
) -> tuple[Frontier, bool]:
    """The frontier after a phrase has joined at `depth`, and whether a comma must come before it."""
    if depth == NO_HOST:
        kept = () if shape.verb else frontier
    elif label.startswith("&"):
        # A conjunct takes the place of its host.
        kept = frontier[: depth - (frontier[depth - 1 : depth] == (_LIST,))]
    else:
        kept = frontier[: depth + 1]
    closes = not has_comma and _ASIDE in frontier[len(kept) :]
    if shape.aside or (closes and shape.need):
        kept += (_ASIDE,)
    if shape.list:
        kept += (_LIST,)
    return kept + hosts, closes
