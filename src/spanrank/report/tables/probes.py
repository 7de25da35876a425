"""The one-for-all models on sets that no model trains on."""

from spanrank.report.methods import ABSTAINING, INTERVALS, comparison
from spanrank.report.metrics import Metrics
from spanrank.report.table import Table


def build(metrics: Metrics) -> Table:
    overview, rows = comparison(metrics, metrics.records)
    return Table(
        title="Probes",
        caption="F1 on sets that no model was trained on. No row is from a training article.",
        overview=overview,
        rows=[{k: v for k, v in row.items() if k != "F1 on original"} for row in rows],
        notes=[INTERVALS, ABSTAINING],
    )
