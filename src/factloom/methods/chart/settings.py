"""How the chart searches. The defaults are those of `--method chart`."""

from msgspec import Struct

from factloom.methods.chart.records import ORDERS

# A rule that never had some value does not suit it, if the rule has this many uses or the value is
# in this many near instances. With fewer, the absence may be chance.
TELLING_USES, TELLING_INSTANCES = 8, 4
# An archive has texts of several sentences if this share of its sentences are not first.
LATER_SHARE = 0.1
# A text must name its topic if this share of the archive's texts do.
NAMING_TOPIC_SHARE = 0.7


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
