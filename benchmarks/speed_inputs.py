"""The files that the speed benchmark runs on."""

import json
import random
from collections.abc import Iterable, Iterator
from itertools import cycle, product
from pathlib import Path

from quality_corpora import CORPORA, read_rows
from speed_runs import Bench

_PARTS = ("frame", "seat", "handle", "lid", "shelf", "door", "base", "drawer", "panel", "rail")
_SIZES = ("width", "height", "depth", "length", "thickness", "diameter", "clearance")
_FIELDS = [f"{part} {size}" for part, size in product(_PARTS, _SIZES)]
_WORDINGS = ("The {} is {} mm.", "It has a {} of {} mm.")


def cycled_venues(bench: Bench, count: int) -> Path:
    """`e2e/test`, over and over, with no name twice. One row alone is of the median size."""
    venues = [row["data"] for row in _thinned(bench, "e2e")]
    if count == 1:
        venues = [sorted(venues, key=len)[len(venues) // 2]]
    rows = (
        {"id": str(n), "data": data | {"name": f"{data['name']} {n}"}}
        for n, data in zip(range(count), cycle(venues))
    )
    return _written(bench, f"venues-{count}", rows)


def thinned_triples(bench: Bench) -> Path:
    return _written(bench, "triples", _thinned(bench, "webnlg"))


def spread_venues(bench: Bench, count: int) -> Path:
    """Rows from all over `e2e/test`, which differ in shape."""
    rows = read_rows(CORPORA / "e2e" / "test.jsonl")
    return _written(
        bench, f"spread-{count}", ({"data": row["data"]} for row in rows[:: len(rows) // count][:count])
    )


def sample(bench: Bench, corpus: str, count: int) -> Path:
    """Texts of its `train`. One shuffle serves all sizes, so that each sample holds the smaller ones."""
    lines = (CORPORA / corpus / "train.jsonl").read_bytes().splitlines()
    random.Random(0).shuffle(lines)
    return _written(bench, f"{corpus}-{count}", map(json.loads, lines[:count]))


def wide_archive(bench: Bench) -> Path:
    """Invented data sheets of 2 to 60 facts, each said in a sentence of its own."""
    chance = random.Random(0)

    def sheets() -> Iterator[object]:
        for n in range(120):
            data = _product(chance, 2 + n % 59)
            (_, name), *sizes = data.items()
            sentences = [chance.choice(_WORDINGS).format(field, value) for field, value in sizes]
            yield {"data": data, "text": " ".join([f"{name} is a cabinet.", *sentences])}

    return _written(bench, "sheets", sheets())


def wide_rows(bench: Bench, count: int, facts: int) -> Path:
    """Each row draws its own fields, and so has a shape of its own."""
    chance = random.Random(facts)
    return _written(bench, f"products-{facts}", (_product(chance, facts) for _ in range(count)))


def _product(chance: random.Random, facts: int) -> dict[str, object]:
    name = "".join(chance.choices(("ba", "lo", "mir", "ten", "zu", "ko"), k=4)).title()
    fields = sorted(chance.sample(_FIELDS, facts - 1), key=_FIELDS.index)
    return {"name": name, **dict(zip(fields, chance.sample(range(100, 1000), len(fields)), strict=True))}


def _thinned(bench: Bench, corpus: str) -> list[dict]:
    """A trial run has fewer shapes as well as fewer rows, so that search keeps its share of the time."""
    rows = read_rows(CORPORA / corpus / "test.jsonl")
    return rows[:: max(1, round(1 / bench.scale))]


def _written(bench: Bench, name: str, rows: Iterable[object]) -> Path:
    path, encode = bench.scratch / f"{name}.jsonl", json.JSONEncoder(ensure_ascii=False).encode
    if not path.exists():
        with path.open("w", encoding="utf-8") as file:
            file.writelines(encode(row) + "\n" for row in rows)
    return path
