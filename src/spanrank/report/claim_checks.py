"""The paper's claims, each as tests on our own figures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import mean
from typing import NamedTuple

from spanrank.report.metrics import Metrics, Record

Figures = Mapping[str, float | None]

_KEPT = -0.5  # The least gain that still "keeps" the original.


class Check(NamedTuple):
    test: str
    figure: str
    holds: bool | None  # None: this run lacks a figure.


def check(test: str, figures: Figures, rule: Callable[..., bool]) -> Check:
    """Apply `rule` to the figures, in order, if the run has them all."""
    known = {name: value for name, value in figures.items() if value is not None}
    if not figures or len(known) < len(figures):
        return Check(test, "not in this preset's grid", None)
    shown = "; ".join(f"{name} {value:z.1f}" for name, value in known.items())
    return Check(test, shown, rule(*known.values()))


def _first_is_highest(first: float, *others: float) -> bool:
    return first > max(others)


def _mean(values: Sequence[float]) -> float | None:
    return mean(values) if values else None


def _invalidates(profile: Record) -> bool:
    return bool(profile["origin"].get("attack") == "invalidate_answer")


@dataclass(frozen=True)
class Gains:
    """One reader's F1 gains under one split."""

    metrics: Metrics
    reader: str
    split: str

    def records(self, **wanted: str) -> list[Record]:
        return self.metrics.where(reader=self.reader, method="paper", split=self.split, **wanted)

    def by_target(self, features: str, setting: str = "mixed") -> dict[str, float]:
        records = self.records(features=features, setting=setting)
        original = self.metrics.original
        return {r["tested_on"]: r["f1_gain"] for r in records if r["tested_on"] != original}

    def on_targets(self, *feature_sets: str, setting: str = "mixed") -> Figures:
        """Return each feature set's mean gain, over the targets that all of them were run on."""
        gains = {features: self.by_target(features, setting) for features in feature_sets}
        common = sorted(set.intersection(*map(set, gains.values())))
        return {name: _mean([each[t] for t in common]) for name, each in gains.items()}

    def on_original(self, features: str, datasets: Sequence[str] | None = None) -> Figures:
        records = self.records(features=features, setting="mixed", tested_on=self.metrics.original)
        gains = [r["f1_gain"] for r in records if datasets is None or r["dataset"] in datasets]
        return {"mean": _mean(gains)}


def _better_candidates(profiles: Sequence[Record]) -> list[Check]:
    shares = {
        p["dataset"]: 100 * p["bad_cases_with_better"] / p["bad_cases"]
        for p in profiles
        if p["bad_cases"]
    }
    return [
        check(f"At least 85% of bad cases in {name}", {"%": share}, lambda share: share >= 85)
        for name, share in shares.items()
    ]


def _room_to_gain(profiles: Sequence[Record]) -> list[Check]:
    shares = {p["dataset"]: 100 * p["bad_cases_with_better"] / p["rows"] for p in profiles}
    return [
        check("Under 15% on the original", dict(list(shares.items())[:1]), lambda x: x < 15),
        check(
            "A larger share on every shifted set",
            shares if len(shares) > 1 else {},
            lambda original, *shifted: min(shifted) > original,
        ),
    ]


def _best_ranks(profiles: Sequence[Record]) -> list[Check]:
    def share(profile: Record, ranks: slice) -> float:
        return float(100 * sum(profile["best_rank_counts"][ranks]) / profile["rows"])

    named = [p for p in profiles if _invalidates(p) or p["dataset"].startswith("nq")]
    others = _mean([share(p, slice(5, 10)) for p in profiles if p not in named])
    top_three = {p["dataset"]: share(p, slice(3)) for p in profiles}
    return [
        check("In the top 3 for over half of every set", top_three, lambda *x: min(x) > 50),
        *(
            check(
                f"Ranks 6–10 more often in {p['dataset']} than in the other sets",
                {"%": share(p, slice(5, 10)), "others": others},
                _first_is_highest,
            )
            for p in named
        ),
    ]


def _kinds_of_feature(gains: Gains) -> list[Check]:
    manual, states = "manual", "representation"
    return [
        check("Manual: mixed gain above 0", gains.on_targets(manual), lambda x: x > 0),
        check("Manual: costs the original 0 to 2", gains.on_original(manual), lambda x: -2 < x < 0),
        check(
            "Representation: mixed gain of 5 or more", gains.on_targets(states), lambda x: x >= 5
        ),
        check(
            "Representation: costs the original at most 0.5",
            gains.on_original(states),
            lambda x: x >= _KEPT,
        ),
    ]


def _single_features(gains: Gains) -> list[Check]:
    lengths = gains.by_target("l")
    invalidated = {p["dataset"] for p in gains.metrics.profiles if _invalidates(p)} & set(lengths)
    first = sorted(lengths, key=lambda name: name not in invalidated)
    settings = {s: gains.on_targets("l", setting=s)["l"] for s in ("clean", "mixed")}
    contests = {
        "sp gains most of a candidate's features": ("sp", "p", "se", "l"),
        "E gains most of a question's features": ("E", "q", "c"),
        "A gains most of the representations": ("A", "v", "h"),
        "A gains more with v than without": ("A", "A_without_v"),
    }
    return [
        *(
            check(test, gains.on_targets(*sets), _first_is_highest)
            for test, sets in contests.items()
        ),
        check("l gains only when mixed", settings, lambda clean, mixed: clean <= 0 < mixed),
        check(
            "l gains most on InvalidateAnswer",
            {name: lengths[name] for name in first} if invalidated and len(lengths) > 1 else {},
            _first_is_highest,
        ),
    ]


def _order_of_features(gains: Gains) -> list[Check]:
    by_order, by_choice = [], []
    for target in gains.by_target("manual"):
        records = gains.records(setting="mixed", tested_on=target)
        combinations = [record for record in records if len(record["f1_by_order"]) > 1]
        by_order += [max(r["f1_by_order"]) - min(r["f1_by_order"]) for r in combinations]
        if len(combinations) > 1:
            by_choice.append(
                max(r["f1"] for r in combinations) - min(r["f1"] for r in combinations)
            )
    ranges = {"choice": _mean(by_choice), "order": _mean(by_order)}
    return [check("F1 ranges more over combinations than over orders", ranges, _first_is_highest)]


def _mixed_training(gains: Gains) -> list[Check]:
    attacked = {profile["dataset"] for profile in gains.metrics.profiles if "f1_before" in profile}
    found = {name: gain for name, gain in gains.by_target("everything").items() if name in attacked}
    return [
        check("All features: over 10 on each adversarial set run", found, lambda *x: min(x) > 10),
        check(
            "All features: costs the original at most 0.5",
            gains.on_original("everything", list(found)),
            lambda x: x >= _KEPT,
        ),
    ]


def fine_tuning_checks(metrics: Metrics) -> dict[str, list[Check]]:
    """Set each reader that learnt attacks against its twin that learnt only the other sets."""
    tuned = {p["reader"]: p["fine_tuning"] for p in metrics.profiles if p.get("fine_tuning")}
    f1 = {(p["reader"], p["dataset"]): p["f1"] for p in metrics.profiles}
    attacked = dict.fromkeys(p["dataset"] for p in metrics.profiles if "f1_before" in p)
    checks = {}
    for reader, twin in product(tuned, tuned):
        if tuned[reader]["attacks"] and tuned[twin] == {**tuned[reader], "attacks": []}:
            gains = {name: f1[reader, name] - f1[twin, name] for name in attacked}
            cost = f1[reader, metrics.original] - f1[twin, metrics.original]
            checks[reader] = [
                check(f"Above {twin} on each adversarial set", gains, lambda *x: min(x) > 0),
                check(f"Below {twin} on the original", {metrics.original: cost}, lambda x: x < 0),
            ]
    untested = Check("Gains on attacks, loses on the original", "no reader learnt attacks", None)
    return checks or {reader: [untested] for reader in metrics.readers}


READER_CLAIMS = {
    1: ("About 90% of bad cases have a better candidate in the top 10.", _better_candidates),
    2: ("Under 15% of original examples have one; shifted sets have more.", _room_to_gain),
    3: ("The best is mostly in the top 3; deeper in InvalidateAnswer and NQ.", _best_ranks),
}
CLASSIFIER_CLAIMS = {
    4: ("Manual features cost on the original; representations do not.", _kinds_of_feature),
    5: ("sp, E and A are the most useful; l helps only when mixed.", _single_features),
    6: ("The order of features matters less than their choice.", _order_of_features),
    7: ("Mixed training gains over 10% and keeps the original.", _mixed_training),
}
FINE_TUNING_CLAIM = 8, "Fine-tuning on attacks helps there and costs on the original."
