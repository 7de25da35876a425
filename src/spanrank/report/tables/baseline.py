"""The paper's Table 1: each set's size, and the reader's scores on all of it."""

from spanrank.report.metrics import Metrics, Record
from spanrank.report.table import Row, Table


def build(metrics: Metrics) -> Table:
    rows: list[Row] = []
    for profile in metrics.profiles:
        name, reader = profile["dataset"], profile["reader"]
        sides = {"train rows": profile["train_rows"], "test rows": profile["test_rows"]}
        rows.append({"set": name, "reader": reader, "rows": None, **sides, **_scores(profile)})
        if whole := profile.get("with_controls"):
            worst = {"rows": whole["questions"], "EM": whole["worst_em"], "F1": whole["worst_f1"]}
            rows += [
                {"set": f"{name}, with unattacked rows", "reader": reader, **_scores(whole)},
                {"set": f"{name}, worst row of each question", "reader": reader, **worst},
            ]
    flagged = [
        f"{p['dataset']}: {p['flagged_rows']} rows are empty or had their question cut."
        for p in metrics.profiles
        if p["flagged_rows"]
    ]
    return Table(
        title="The reader alone",
        caption="EM and F1 on every row of each set. Train and test rows are split by article.",
        rows=rows,
        notes=flagged,
    )


def _scores(record: Record) -> Row:
    return {
        "rows": record["rows"],
        "answerable": record["answerable_rows"],
        "EM": record["em"],
        "F1": record["f1"],
        "EM answerable": record["answerable_em"],
        "F1 answerable": record["answerable_f1"],
        "F1 unanswerable": record["unanswerable_f1"],
    }
