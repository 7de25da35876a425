"""Methods by the names that people read, and the table that compares them."""

from collections.abc import Iterable
from statistics import mean

from spanrank.report.metrics import Metrics, Record, gain_of, train_rows
from spanrank.report.table import Gain, Row, pivot

INTERVALS = "A gain is over the reader, with its 95% paired bootstrap interval over passages."
ABSTAINING = (
    "From abstaining: the gain that the reader gets by its no-answer threshold alone, moved until "
    "it abstains as often as the method does on that set."
)

_NAMES = {
    "reader": "reader",
    "never_abstains": "reader, never abstaining",
    "kamath": "Kamath's forest",
    "threshold": "threshold",
    "paper": "paper",
    "ranker": "ranker",
    "ranker_must_answer": "ranker, must answer",
    "oracle": "oracle",
}
_SETTINGS = ("clean", "mixed", "pooled")


def method_name(record: Record, *, with_setting: bool = True) -> str:
    name, features = _NAMES[record["method"]], record["features"]
    if with_setting and record["method"] in ("threshold", "paper") and "setting" in record:
        name += f", {record['setting']}"
    return name if features in ("", "everything", "rereads") else f"{name} ({features})"


def method_order(record: Record) -> tuple[int, int, str]:
    """Each of the paper's models follows the threshold that was tuned on the same rows."""
    place = list(_NAMES).index(record["method"])
    if record["method"] in ("threshold", "paper") and record.get("setting") in _SETTINGS:
        return list(_NAMES).index("threshold"), _SETTINGS.index(record["setting"]), str(place)
    return place, 0, record["features"]


def comparison(metrics: Metrics, records: Iterable[Record]) -> tuple[list[Row], list[Row]]:
    """Return an overview of F1, methods by sets, and one full row for each method on each set."""
    sets = metrics.values("tested_on")
    rows: list[Row] = []
    overview: list[Row] = []
    for record in sorted(records, key=lambda r: (sets.index(r["tested_on"]), method_order(r))):
        original = metrics.on_original(record)
        row = {
            "set": record["tested_on"],
            "method": method_name(record),
            "reader": record["reader"],
            "train rows": train_rows(record) or None,
            "test rows": record["rows"],
            "EM": record["em"],
            "F1": record["f1"],
            "F1 answerable": record["answerable_f1"],
            "F1 unanswerable": record["unanswerable_f1"],
            "abstains": record["abstains"],
            "F1 gain": gain_of(record),
            "from abstaining": Gain(record["abstention_gain"]),
            "F1 on original": original and original["f1"],
        }
        overview.append(row)
        # Each mixed model's figure on the original stands in its target's row.
        if record["setting"] != "mixed" or record["tested_on"] != metrics.original:
            rows.append(row)

    def mean_f1(row: Row) -> float:
        cell = [r for r in overview if all(r[k] == row[k] for k in ("set", "method", "reader"))]
        return float(mean(r["F1"] for r in cell))

    cells = [{**row, "F1": mean_f1(row)} for row in overview]
    return pivot(cells, ["method", "reader"], "set", "F1"), rows
