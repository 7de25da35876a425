"""Train without one set, and test on it."""

from spanrank.report.methods import INTERVALS, method_name, method_order
from spanrank.report.metrics import Metrics, gain_of, train_rows
from spanrank.report.table import Gain, Table, pivot


def build(metrics: Metrics) -> Table:
    sets = metrics.values("tested_on")
    unseen = [
        record
        for record in metrics.records
        if record["setting"] in ("without", "pooled")
        and record["tested_on"] not in record["train_rows"]
        and record["method"] != "ranker_must_answer"
    ]
    rows = []
    for record in sorted(unseen, key=lambda r: (sets.index(r["tested_on"]), method_order(r))):
        same = {key: record[key] for key in ("reader", "method", "features", "tested_on")}
        (pooled,) = metrics.where(**same, setting="pooled")
        rows.append(
            {
                "set": record["tested_on"],
                "method": method_name(record, with_setting=False),
                "reader": record["reader"],
                "train rows": train_rows(record),
                "test rows": record["rows"],
                "reader's F1": record["reader_f1"],
                "F1": record["f1"],
                "F1 gain": gain_of(record),
                "gain if trained on it": None if pooled is record else gain_of(pooled),
            }
        )
    gains = ({**row, "F1 gain": Gain(row["F1 gain"].value)} for row in rows)
    return Table(
        title="Transfer",
        caption="F1 gain on a set that the model was not trained on, split by article.",
        overview=pivot(gains, ["method", "reader"], "set", "F1 gain"),
        rows=rows,
        notes=["Each model trains on all other sets with the role train.", INTERVALS],
    )
