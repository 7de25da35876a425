"""The paper's Table 5: how often a better answer is there to be picked."""

from spanrank.report.metrics import Metrics
from spanrank.report.table import Table


def build(metrics: Metrics) -> Table:
    rows = []
    for profile in metrics.profiles:
        bad, better = profile["bad_cases"], profile["bad_cases_with_better"]
        rows.append(
            {
                "set": profile["dataset"],
                "reader": profile["reader"],
                "rows": profile["rows"],
                "bad cases": bad,
                "with a better candidate": better,
                "% of bad cases": 100 * better / bad if bad else None,
                "% of all rows": 100 * better / profile["rows"],
            }
        )
    return Table(
        title="Bad cases",
        caption="A bad case has an F1 below its set's mean. A better candidate is one of the "
        "reader's top k with a higher F1. All rows count, train and test.",
        rows=rows,
    )
