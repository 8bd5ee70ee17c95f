"""How the chart searches. The defaults are those of `--method chart`, and its only tuned numbers."""

from msgspec import Struct

from factloom.methods.chart.records import ORDERS


class Window(Struct, frozen=True):
    """Section 6.3.3: the `size` nearest instances, and more until `reach` say each fact."""

    size: int
    reach: int = 0


class ChartSettings(Struct, frozen=True):
    # The lengths of the n-grams (section 5).
    orders: tuple[int, ...] = ORDERS
    # λ of section 6.2, at which the paper's coverage stops rising.
    coverage_weight: float = 0.7
    # Keep every candidate that ties with the last one asked for (5.3.4).
    all_best: bool = False
    # The windows searched in turn. The narrow one finds a good sentence quickly, and the wide one is
    # as wide as still raises the score (Table 6).
    windows: tuple[Window, ...] = (Window(10, 2), Window(60, 6))
    # The search of one window stops once it has built this many edges.
    edges: int = 1_000
