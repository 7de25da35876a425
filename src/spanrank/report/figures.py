"""The figures, with one panel a reader."""

from collections.abc import Callable, Iterable, Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from spanrank.data.files import StrPath, atomic_path
from spanrank.report.methods import method_name
from spanrank.report.metrics import Metrics, Record

_MARKERS = "os^Dv<>PX*"


def _best_rank(axes: Axes, records: Sequence[Record]) -> None:
    for n, profile in enumerate(records):
        shares = 100 * np.array(profile["best_rank_counts"]) / profile["rows"]
        ranks = np.arange(1, len(shares) + 1)
        axes.plot(ranks, shares, marker=_MARKERS[n % 10], markersize=4, label=profile["dataset"])
    # The first rank holds most of each set, and would flatten all others on a linear scale.
    axes.set_yscale("symlog", linthresh=1)
    ticks = [0, 1, 3, 10, 30, 100]
    axes.set_yticks(ticks, map(str, ticks))
    axes.set(xticks=ranks, xlabel="Rank of the best candidate", ylabel="% of rows", ylim=(0, 100))


def _risk_coverage(axes: Axes, records: Sequence[Record]) -> None:
    for record in _pooled(records):
        axes.plot(*100 * np.array(record["risk_coverage"]).T, label=method_name(record))
    axes.set(xlabel="Answers kept, most confident first (%)", ylabel="Wrong among them (%)")
    axes.set(xlim=(0, 100), ylim=(0, None))


def _reliability(axes: Axes, records: Sequence[Record]) -> None:
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":", label="perfect")
    for record in _pooled(records):
        said, seen, sizes = np.array(record["reliability"]).T
        (line,) = axes.plot(said, seen, linewidth=1, label=method_name(record))
        axes.scatter(said, seen, 4 + 200 * sizes / sizes.sum(), line.get_color())
    axes.set(xlabel="Confidence (a dot's area is its share of answers)", ylabel="Share right")


def _pooled(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record["tested_on"] == "all"]


_DRAWERS: dict[str, tuple[str, Callable[[Axes, Sequence[Record]], None]]] = {
    "best_rank": ("Where the best candidate stands, all rows", _best_rank),
    "risk_coverage": ("Risk against coverage, all test rows", _risk_coverage),
    "reliability": ("Reliability, all test rows", _reliability),
}


def save_figure(name: str, metrics: Metrics, paths: Iterable[StrPath]) -> None:
    title, draw = _DRAWERS[name]
    figure = Figure(figsize=(5.6 * len(metrics.readers), 4.2), layout="constrained")
    panels = figure.subplots(1, len(metrics.readers), squeeze=False, sharey=True)[0]
    for axes, reader in zip(panels, metrics.readers, strict=True):
        draw(axes, metrics.where(reader=reader))
        axes.set_title(f"{title}: {reader}", fontsize=11)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.legend(fontsize=8, frameon=False)
    # With no date and fixed ids, the same figures give the same bytes.
    with matplotlib.rc_context({"svg.hashsalt": name}):
        for path in paths:
            with atomic_path(path) as scratch:
                figure.savefig(scratch, dpi=150, metadata={"Date": None})
