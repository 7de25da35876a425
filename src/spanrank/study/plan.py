"""Which models the study fits, and which files each table is made from."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spanrank.features.sets import uses_states
from spanrank.study.run import Run
from spanrank.study.settings import Settings


class Plan:
    """A model is tested in two parts, "targets" and "probes", so that neither waits for both."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._paper = settings, settings["paper"]
        self.results = Path(settings["results_dir"])
        self.readers = list(settings["readers"])
        self.original: str = settings["original"]
        self.targets = [name for name in self._with("train", "held_out") if name != self.original]
        self.pooled = [self.original, *(n for n in self._with("train") if n != self.original)]
        self.probes = self._with("probe")

    def fine_tuning(self, reader: str) -> dict[str, Any] | None:
        """Say what a reader is fine-tuned from and on, if the workflow trains it."""
        entry, datasets = self._settings["readers"][reader], self._settings["datasets"]
        if not (names := entry["fine_tune"]["datasets"]):
            return None
        attacks = [name for name in names if "attack" in datasets[name]]
        plain = [name for name in names if name not in attacks]
        return {"base": entry["model"], "datasets": plain, "attacks": attacks}

    def training_sets(self, setting: str, dataset: str) -> list[str]:
        return {
            "clean": [self.original],
            "mixed": [self.original, dataset],
            "pooled": self.pooled,
            "without": [name for name in self.pooled if name != dataset],
        }[setting]

    def test_sets(self, setting: str, dataset: str, part: str) -> list[str]:
        if part == "probes":
            return self.probes
        own = {"mixed": [self.original, dataset], "without": [dataset]}
        return own.get(setting, [self.original, *self.targets])

    def thresholds(self, part: str) -> list[tuple[str, str, list[str], list[str]]]:
        """A no-answer threshold is tuned on the rows of every model that it is compared with."""
        models = [("pooled", "all")]
        if part == "targets":
            models += [*self._per_set(None), *self._left_out()]
        return [(*m, self.training_sets(*m), self.test_sets(*m, part)) for m in models]

    def sampling(self, split: str, setting: str) -> dict[str, Any]:
        cap = self._paper["mixed_rows"] if setting in ("clean", "mixed") else None
        seed = self._settings["seed"]
        return {"split": split, "original": self.original, "cap": cap, "seed": seed}

    def orders(self, feature_set: str) -> int:
        grid = "representation_grid" if uses_states(feature_set) else "manual_grid"
        return int(self._paper[grid]["orders"])

    def pooled_runs(self, reader: str) -> list[Run]:
        """The one-for-all models: the paper's classifier, then each ranker."""
        models = [("paper", self._paper["features"]["pooled"])]
        models += [("ranker", features) for features in self._settings["ranker"]["feature_sets"]]
        return [Run(reader, method, "article", "pooled", "all", f) for method, f in models]

    def inputs(self, name: str) -> list[Path]:
        """Return the metrics that a table or a figure needs, for all readers."""
        files = (file for reader in self.readers for file in self._inputs(name, reader))
        return [self.results / "metrics" / file for file in dict.fromkeys(files)]

    def _inputs(self, name: str, reader: str) -> list[str]:
        features = self._paper["features"]
        datasets = {
            n: e for n, e in self._settings["datasets"].items() if e["role"] != "fine_tuning"
        }
        baselines = [f"{reader}/baselines/targets.json"]
        match name:
            case "baseline":
                return _profiles(reader, [self.original, *datasets])
            case "attacks":
                attacked = [n for n, entry in datasets.items() if entry["addsent"]]
                return _profiles(
                    reader, [*(n for n in datasets if "attack" in datasets[n]), *attacked]
                )
            case "bad_cases" | "best_rank":
                return _profiles(reader, [self.original, *self.targets])
            case "clean" | "mixed":
                return _metrics(run for run in self._grid_runs(reader) if run.setting == name)
            case "summary":
                per_set = [
                    Run(reader, "paper", "article", *model, features["per_set"])
                    for model in self._per_set(None)
                ]
                return baselines + _metrics([*per_set, *self.pooled_runs(reader)])
            case "splits":
                return _metrics(
                    Run(reader, "paper", split, setting, dataset, features["splits"])
                    for setting, dataset in self._per_set(self._paper["splits_table"]["datasets"])
                    for split in ("random", "article")
                )
            case "claims":
                tables = ("bad_cases", "clean", "mixed", "splits")
                return [file for table in tables for file in self._inputs(table, reader)]
            case "transfer":
                models = [("paper", features["transfer"]), ("ranker", self.main_ranker)]
                runs = [
                    Run(reader, method, "article", *model, feature_set)
                    for method, feature_set in models
                    for model in [*self._left_out(), ("pooled", "all")]
                ]
                return baselines + _metrics(runs)
            case "probes" if self.probes:
                runs = self.pooled_runs(reader)
                return [f"{reader}/baselines/probes.json", *_metrics(runs, "probes")]
            case "confidence" | "risk_coverage" | "reliability":
                return [f"{reader}/confidence.json"]
        return []

    @property
    def main_ranker(self) -> str:
        return str(self._settings["ranker"]["feature_sets"][0])

    def _with(self, *roles: str) -> list[str]:
        return [name for name, e in self._settings["datasets"].items() if e["role"] in roles]

    def _per_set(self, only: list[str] | None) -> list[tuple[str, str]]:
        """The paper's models: the clean one, named after the original, and one a target."""
        models = [("clean", self.original), *(("mixed", name) for name in self.targets)]
        return [model for model in models if only is None or model[1] in only]

    def _left_out(self) -> list[tuple[str, str]]:
        return [("without", name) for name in self.pooled] if len(self.pooled) > 1 else []

    def _grid_runs(self, reader: str) -> list[Run]:
        return [
            Run(reader, "paper", split, setting, dataset, feature_set)
            for grid in (self._paper["manual_grid"], self._paper["representation_grid"])
            for split in grid["splits"]
            for setting, dataset in self._per_set(grid["datasets"])
            for feature_set in grid["feature_sets"]
        ]


def _profiles(reader: str, datasets: Iterable[str]) -> list[str]:
    return [f"{reader}/reader/{dataset}.json" for dataset in datasets]


def _metrics(runs: Iterable[Run], part: str = "targets") -> list[str]:
    return [f"{run.path}/{part}.json" for run in runs]
