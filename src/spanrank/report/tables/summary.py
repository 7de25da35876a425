"""Every method on every set."""

from spanrank.report.methods import ABSTAINING, INTERVALS, comparison
from spanrank.report.metrics import Metrics
from spanrank.report.table import Table


def build(metrics: Metrics) -> Table:
    overview, rows = comparison(metrics, (r for r in metrics.records if r["setting"] != "without"))
    pooled = metrics.where(setting="pooled")[0]["train_rows"]
    return Table(
        title="Summary",
        caption="F1 on test rows, split by article.",
        overview=overview,
        rows=rows,
        notes=[
            "Clean: trained on the original alone. Mixed: on the original and the set under test, "
            "one model a set; the first table has their mean for the original. Pooled, and every "
            f"ranker: one model for all sets, trained on {', '.join(pooled)}.",
            "Threshold: the reader with its no-answer threshold tuned on those training rows. "
            "Paper: Jin & Wang's classifier, on all its features unless a set is named. Oracle: "
            "the best of the reader's top k.",
            INTERVALS,
            ABSTAINING,
        ],
    )
