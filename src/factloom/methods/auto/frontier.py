"""The frontier of an unfinished sentence: where its next phrase may join, outermost first.

It holds *hosts*, the words that a phrase may hang on, and debts. A *need* is a word that the
sentence still lacks, such as its verb; an aside awaits its closing comma, and a list its
conjunction. Nothing reaches past a need or a list without settling it. So a phrase that merely
hangs on a word (", 52,") fits wherever that word stands, whatever the sentence still lacks.

Learning replays the archive's sentences on the same frontier that the search uses.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from factloom.methods.auto.records import CONJUNCT, NEED, Host, Shape

Frontier = tuple[Host, ...]

ASIDE: Host = (",",)
_LIST: Host = ("…",)


class Place(NamedTuple):
    """A phrase here meets `need` and hangs on `host`, past `skips` nearer ones. `keep` entries stay."""

    need: str
    host: str
    keep: int
    skips: int = 0


def needing(need: str) -> Frontier:
    return ((NEED, need),)


def first_need(frontier: Frontier) -> str:
    return next((entry[1] for entry in reversed(frontier) if entry[0] == NEED), "")


@lru_cache(20_000)
def places(frontier: Frontier) -> tuple[Place, ...]:
    """Nearest first."""
    return tuple(_places(frontier))


def _places(frontier: Frontier) -> Iterator[Place]:
    hosts = dict(reversed(list(_open_hosts(frontier))))
    for host, (keep, skips) in reversed(hosts.items()):
        yield Place("", host, keep, skips)
    met: list[str] = []
    for depth in range(len(frontier) - 1, -1, -1):
        if frontier[depth] == _LIST:
            return
        if frontier[depth][0] == NEED:
            met.append(frontier[depth][1])
            yield from (Place("; ".join(met), host, depth) for host in ("", *hosts))
    if not met:
        yield Place("", "", len(frontier))


def _open_hosts(frontier: Frontier) -> Iterator[tuple[str, tuple[int, int]]]:
    skips = 0
    for depth in range(len(frontier) - 1, -1, -1):
        entry = frontier[depth]
        if entry == _LIST or entry[0] == NEED:
            return
        if entry != ASIDE:
            # A conjunct takes the place of its host.
            replaced = depth - (depth > 0 and frontier[depth - 1] == _LIST)
            yield from ((h, (replaced if h.startswith(CONJUNCT) else depth + 1, skips)) for h in entry)
            skips += 1


def closes_aside(frontier: Frontier, place: Place) -> bool:
    return ASIDE in frontier[place.keep :]


def closes_list(frontier: Frontier, place: Place) -> bool:
    return _LIST in frontier[place.keep :]


def advance(frontier: Frontier, place: Place, shape: Shape, hosts: Frontier, seals: bool = False) -> Frontier:
    """The frontier after a phrase has joined. With `seals`, no earlier word takes another phrase."""
    kept = frontier[: place.keep]
    if seals:
        kept = tuple(entry for entry in kept if entry in (ASIDE, _LIST) or entry[0] == NEED)
    if shape.aside or (closes_aside(frontier, place) and not place.need and first_need(kept)):
        kept += (ASIDE,)
    if shape.list:
        kept += (_LIST,)
    return kept + hosts
