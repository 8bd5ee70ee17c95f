"""The choices that Varges and Mellish compare. The defaults are those of `--method chart`."""

from typing import Literal

from msgspec import Struct

from factloom.methods.chart.records import ORDERS

Order = Literal["expectation", "cosine", "breadth-first", "depth-first"]


class Settings(Struct, frozen=True):
    # Terms (section 5): the lengths of the n-grams, and binary weights in place of tf.idf.
    orders: tuple[int, ...] = ORDERS
    binary: bool = False
    # The agenda (6.1). The two blind orders prune nothing, and stop at the first perfect score.
    order: Order = "expectation"
    exclusion: bool = True
    coverage_weight: float = 0.7
    # Keep every candidate that ties with the last one asked for (5.3.4).
    all_best: bool = False
    # Initial semantic ranking (6.3.3): the nearest `window` instances, or all if None; and more
    # until each fact has `reach` instances that say it.
    window: int | None = 60
    reach: int = 6
    # The search stops once it has built this many edges.
    edges: int = 4_000
    # Edges wait while their category already has one for the same facts. That changes no finished
    # search, but one that meets the bound has by then tried many arrangements, not many wordings.
    spread: bool = True
    # Without guards the grammar is the paper's: any phrase of the right category will do, if its tag
    # indices agree. It overgenerates, and may put a fact on the wrong thing. For measurements only.
    guards: bool = True
