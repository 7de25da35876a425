"""The layout that the tables of the paper's classifier share."""

from spanrank.report.methods import INTERVALS
from spanrank.report.metrics import Metrics, Record, gain_of, train_rows
from spanrank.report.table import Gain, Row, Table, pivot


def classifier_row(metrics: Metrics, record: Record) -> Row:
    """One model on its target, and on the original's test rows."""
    original = metrics.on_original(record) or record
    return {
        "split": record["split"],
        "set": record["tested_on"],
        "features": record["features"],
        "reader": record["reader"],
        "orders": len(record["f1_by_order"]),
        "train rows": train_rows(record),
        "test rows": record["rows"],
        "reader's accuracy": record["reader_accuracy"],
        "accuracy": record["accuracy"],
        "reader's EM": record["reader_em"],
        "EM": record["em"],
        "reader's F1": record["reader_f1"],
        "F1": record["f1"],
        "F1 answerable": record["answerable_f1"],
        "F1 unanswerable": record["unanswerable_f1"],
        "F1 gain": gain_of(record),
        "original: accuracy": original["accuracy"],
        "original: EM": original["em"],
        "original: F1": original["f1"],
        "original: F1 gain": gain_of(original),
    }


def on_targets(metrics: Metrics) -> list[Record]:
    """Leave out a mixed model's record on the original, which stands in its target's row."""
    return [r for r in metrics.records if r["setting"] == "clean" or r["tested_on"] == r["dataset"]]


def ablation_table(metrics: Metrics, setting: str, training: str) -> Table:
    sets, features = metrics.values("tested_on"), metrics.values("features")
    records = sorted(
        on_targets(metrics),
        key=lambda r: (r["split"], sets.index(r["tested_on"]), features.index(r["features"])),
    )
    rows = [classifier_row(metrics, record) for record in records]
    gains = ({**row, "F1 gain": Gain(row["F1 gain"].value)} for row in rows)
    return Table(
        title=f"Feature ablations, {setting}",
        caption=f"The paper's classifier, {training}. The first table has its F1 gains.",
        overview=pivot(gains, ["split", "features", "reader"], "set", "F1 gain"),
        rows=rows,
        notes=[
            "Accuracy: how often the chosen rank is the best candidate's. Figures are means over "
            "the stated number of orders of the feature groups. A dash is a fit outside the grid.",
            INTERVALS,
        ],
    )
