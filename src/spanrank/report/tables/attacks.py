"""What each attack makes, skips and costs the reader."""

from spanrank.report.metrics import Metrics
from spanrank.report.table import Gain, Table


def build(metrics: Metrics) -> Table:
    rows = []
    for profile in metrics.profiles:
        origin, before, after = profile["origin"], profile["f1_before"], profile["f1_after"]
        questions = origin.get("questions")
        skips = sorted(origin.get("skips", {}).items(), key=lambda skip: -skip[1])
        rows.append(
            {
                "set": profile["dataset"],
                "reader": profile["reader"],
                "questions": questions,
                "examples": profile["rows"],
                "yield": questions and 100 * profile["rows"] / questions,
                "F1 before": before,
                "F1 after": after,
                "change": None if before is None else Gain(after - before),
                "skips": "; ".join(f"{reason}: {count}" for reason, count in skips),
            }
        )
    return Table(
        title="Attacks",
        caption="The answerable questions put to each attack, from train and test articles, and "
        "the reader's F1 on the attacked examples and on the same questions before.",
        rows=rows,
    )
