"""The plot of quality against the size of the archive."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from quality_corpora import Figures

_PANELS = {"bleu": "BLEU (higher is better)", "slot_errors": "Slot errors, % of fields (lower is better)"}
_COLOURS = {"auto": "#1f7ac4", "chart": "#d55e00", "ranker": "#009e73", "baseline": "#8b939d"}


def draw_sizes(curves: dict[str, dict[int, Figures]], scored_on: str, out: Path) -> None:
    """`curves` has each method's figures at each number of examples."""
    matplotlib.rcParams.update({"svg.hashsalt": "factloom", "svg.fonttype": "none", "font.size": 9})
    sizes = sorted({size for curve in curves.values() for size in curve})
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    for axes, (name, title) in zip(figure.subplots(1, 2), _PANELS.items(), strict=True):
        for method, curve in curves.items():
            values, width = [figures[name] for figures in curve.values()], 2.4 if method == "auto" else 1.2
            axes.plot(list(curve), values, "o-", markersize=4, label=method, color=_COLOURS[method], lw=width)
        axes.set(xscale="log", title=title, xlabel=f"Examples learned from ({scored_on})")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.minorticks_off()
        axes.grid(color="0.9")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    out.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(out, metadata={"Date": None})
