"""The paper's method under its own random split, and under a split by article."""

from spanrank.report.ablations import classifier_row, on_targets
from spanrank.report.methods import INTERVALS
from spanrank.report.metrics import Metrics
from spanrank.report.table import Table

_COLUMNS = (
    "split",
    "reader",
    "features",
    "train rows",
    "test rows",
    "reader's F1",
    "F1",
    "F1 gain",
)


def build(metrics: Metrics) -> Table:
    datasets = metrics.values("dataset")
    own = (record for record in on_targets(metrics) if record["tested_on"] == record["dataset"])
    rows = []
    for record in sorted(own, key=lambda r: (datasets.index(r["dataset"]), r["split"])):
        full = classifier_row(metrics, record)
        figures = {name: full[name] for name in (*_COLUMNS, "original: F1 gain")}
        rows.append({"set": record["dataset"], "setting": record["setting"], **figures})
    return Table(
        title="Random split or split by article",
        caption="The paper's classifier, with equally many training rows under each split. A "
        "random split tests on passages, and in AddSent on questions, that it has trained on.",
        rows=rows,
        notes=[INTERVALS],
    )
