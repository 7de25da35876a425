"""How far each method's confidence can be trusted."""

from spanrank.report.methods import method_name
from spanrank.report.metrics import Metrics
from spanrank.report.table import Fraction, Table


def build(metrics: Metrics) -> Table:
    sets, methods = metrics.values("tested_on"), metrics.values("method")
    records = sorted(
        metrics.records,
        key=lambda r: (sets.index(r["tested_on"]), methods.index(r["method"]), r["features"]),
    )
    rows = [
        {
            "set": record["tested_on"],
            "method": method_name(record),
            "reader": record["reader"],
            "test rows": record["rows"],
            "EM": record["em"],
            "AUROC": None if record["auroc"] is None else Fraction(record["auroc"]),
            "area under risk": Fraction(record["aurc"]),
            "coverage at 80%": record["coverage_80"],
            "coverage at 90%": record["coverage_90"],
            "calibration error": Fraction(record["ece"]),
        }
        for record in records
    ]
    return Table(
        title="Confidence",
        caption="Each method's confidence in its own answers, on test rows split by article. "
        'Right means exact match; the set "all" pools the others.',
        overview=[row for row in rows if row["set"] == "all"],
        rows=rows,
        notes=[
            "Reader: its top probability. Kamath's forest: judges the reader's answers from "
            "lengths and the top five probabilities. Every model has the same training rows.",
            "Lower is better for the area under the risk–coverage curve, and for the expected "
            "calibration error (ten equal-width bins). Coverage at 80%: the largest share of "
            "questions that a threshold keeps while 80% of them are right.",
        ],
    )
