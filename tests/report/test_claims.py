import pytest

from spanrank.report.metrics import Metrics
from spanrank.report.tables.claims import build


def profile(dataset, better, **more):
    counts = {"rows": 100, "f1": 80, "bad_cases": 20, "bad_cases_with_better": better}
    ranks = {"best_rank_counts": [100 - better, better] + [0] * 8}
    return {"reader": "r", "dataset": dataset, "origin": {}, **counts, **ranks, **more}


def mixed(tested_on, gain):
    run = {"method": "paper", "split": "article", "setting": "mixed", "features": "everything"}
    return {"reader": "r", "dataset": "attacked", "tested_on": tested_on, "f1_gain": gain, **run}


def verdicts(*records):
    rows = build(Metrics(list(records), "squad", {"r": {}})).overview
    return {(row["claim"], row["split"]): row["verdict"] for row in rows}


@pytest.mark.parametrize(
    ("better", "first", "second"),
    [
        ((18, 19), "holds", "partly holds"),
        ((10, 19), "partly holds", "holds"),
        ((16, 4), "fails", "fails"),
    ],
)
def test_claims_on_bad_cases_follow_the_counts(better, first, second):
    found = verdicts(profile("squad", better[0]), profile("attacked", better[1]))
    assert (found[1, "all rows"], found[2, "all rows"]) == (first, second)


@pytest.mark.parametrize(
    ("target", "original", "verdict"),
    [(12, 0, "holds"), (12, -3, "partly holds"), (2, -3, "fails")],
)
def test_the_main_claim_follows_the_gains_of_its_own_split(target, original, verdict):
    profiles = profile("squad", 1), profile("attacked", 1, f1_before=80)
    found = verdicts(*profiles, mixed("attacked", target), mixed("squad", original))
    assert (found[7, "article"], found[7, "random"]) == (verdict, "not tested")


@pytest.mark.parametrize(
    ("attacked", "original", "verdict"),
    [(70, 79, "holds"), (70, 81, "partly holds"), (40, 81, "fails")],
)
def test_a_reader_that_learnt_attacks_is_set_against_its_twin(attacked, original, verdict):
    def scores(reader, attacks, on_original, on_attacked):
        own = {
            "reader": reader,
            "fine_tuning": {"base": "b", "datasets": ["t"], "attacks": attacks},
        }
        shifted = profile("attacked", 1, f1=on_attacked, f1_before=80, **own)
        return profile("squad", 1, f1=on_original, **own), shifted

    twins = *scores("r", [], 80, 50), *scores("hardened", ["a"], original, attacked)
    assert verdicts(*twins)[8, "all rows"] == verdict
    assert verdicts(*twins[:2])[8, "all rows"] == "not tested"
