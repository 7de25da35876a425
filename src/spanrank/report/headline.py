"""The answer that opens the report: which method, how much better, how sure."""

from dataclasses import dataclass
from statistics import mean

from spanrank.report.methods import method_name
from spanrank.report.metrics import Metrics, Record, gain_of
from spanrank.report.table import Gain, show


@dataclass(frozen=True)
class SetResult:
    name: str
    rows: int
    before: float
    after: float
    gain: Gain
    was_trained_on: bool

    @property
    def finding(self) -> str:
        low, high = self.gain.low or 0, self.gain.high or 0
        return "better" if low > 0 else "worse" if high < 0 else "not clear"


@dataclass(frozen=True)
class Headline:
    reader: str
    title: str
    text: str
    sets: list[SetResult]


def headline(summary: Metrics, reader: str) -> Headline:
    """Only one-for-all models compete: a user does not know which shift is coming."""
    by_method: dict[str, list[Record]] = {}
    for record in summary.where(reader=reader, setting="pooled"):
        if record["method"] != "ranker_must_answer":
            by_method.setdefault(method_name(record, with_setting=False), []).append(record)
    means = {name: mean(r["f1_gain"] for r in records) for name, records in by_method.items()}
    best, *others = sorted(means, key=lambda name: -means[name])
    sets = [
        SetResult(
            name=r["tested_on"],
            rows=r["rows"],
            before=r["reader_f1"],
            after=r["f1"],
            gain=gain_of(r),
            was_trained_on=r["tested_on"] in r["train_rows"],
        )
        for r in by_method[best]
    ]
    better, worse = (sum(s.finding == finding for s in sets) for finding in ("better", "worse"))
    if means[best] <= 0:
        title = "No method beats the reader on average"
    else:
        title = f'Best method: "{best}", {show(Gain(means[best]))} F1 over the reader on average'
    text = (
        f'By its 95% intervals, "{best}" is better than the reader on {better} of {len(sets)} test '
        f"sets and worse on {worse}. It is one model for all sets. The others, on average: "
        + ", ".join(f"{name} {show(Gain(means[name]))}" for name in others)
        + "."
    )
    return Headline(reader, title, text, sets)
