"""Each of the paper's claims, the figures that test it, and the verdict that follows."""

from collections.abc import Sequence

from spanrank.report.claim_checks import (
    CLASSIFIER_CLAIMS,
    FINE_TUNING_CLAIM,
    READER_CLAIMS,
    Check,
    Gains,
    fine_tuning_checks,
)
from spanrank.report.metrics import Metrics
from spanrank.report.table import Row, Table


def verdict(checks: Sequence[Check]) -> str:
    results = {check.holds for check in checks}
    tested = results - {None}
    if not tested:
        return "not tested"
    word = "partly holds" if len(tested) == 2 else "holds" if True in tested else "fails"
    return f"{word}, as far as tested" if None in results else word


def build(metrics: Metrics) -> Table:
    rows: list[Row] = []
    overview: list[Row] = []

    def add(number: int, claim: str, split: str, reader: str, checks: Sequence[Check]) -> None:
        labels = {"claim": number, "split": split, "reader": reader}
        overview.append({**labels, "the paper says": claim, "verdict": verdict(checks)})
        for check in checks:
            found = {"test": check.test, "figure": check.figure, "result": verdict([check])}
            rows.append({**labels, **found, "verdict on the claim": verdict(checks)})

    for number, (claim, test_reader) in READER_CLAIMS.items():
        for reader in metrics.readers:
            profiles = [profile for profile in metrics.profiles if profile["reader"] == reader]
            add(number, claim, "all rows", reader, test_reader(profiles))
    for number, (claim, test_classifier) in CLASSIFIER_CLAIMS.items():
        for split in ("random", "article"):
            for reader in metrics.readers:
                add(number, claim, split, reader, test_classifier(Gains(metrics, reader, split)))
    for reader, checks in fine_tuning_checks(metrics).items():
        add(*FINE_TUNING_CLAIM, "all rows", reader, checks)
    return Table(
        title="The paper's claims",
        caption="Verdicts are computed from this run. They speak of this reader and these sets, "
        "which need not be the paper's. Gains are in F1 points over the reader.",
        overview=overview,
        rows=rows,
        notes=["The paper's words are loose; each test states the bound that it reads into them."],
    )
