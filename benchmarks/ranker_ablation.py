"""Cross-validate variants of the ranker on the training articles of a finished `laptop` run.

    python benchmarks/ranker_ablation.py results/laptop --out ranker_ablation.md

No test row is read. AddSent's rows on training articles are scored, and never fitted on.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import ranker_variants as variants

from spanrank.calibrators.ranker import order_slots, reader_slots
from spanrank.calibrators.ranker_fit import assign_folds, held_out_scores
from spanrank.calibrators.scorer import ScorerSettings, Scores, fit_scorer
from spanrank.data.candidate_store import load_readings
from spanrank.data.example_store import load_examples
from spanrank.data.files import write_text
from spanrank.data.reread_store import load_rereads
from spanrank.data.splits import group_names
from spanrank.features import slate_words
from spanrank.features.slate import Slate, SlateFeatures, make_slate
from spanrank.features.slate_build import FEATURE_SETS, slate_matrix
from spanrank.features.slate_matrix import SlateMatrix
from spanrank.reader.reader import Reader
from spanrank.report.forms import to_markdown
from spanrank.report.table import Row, Table
from spanrank.study.settings import load_settings

K, FOLDS, SEED = 10, 3, 0
READER, ORIGINAL, HELD_OUT = "tinyroberta", "squad2-dev", "addsent"
SHIFTS = (
    *("add_k_sent_diverse", "add_answer_position", "invalidate_answer", "perturb_question"),
    "nq-open-oracle",
)
SETTINGS = load_settings(Path(__file__).parents[1], {"preset": "laptop"})
HEAD_START = SETTINGS["ranker"]["head_start"]
ALL = FEATURE_SETS["rereads"]


@dataclass(frozen=True)
class TrainingRows:
    slates: Sequence[Slate]
    sets: Any
    folds: Any

    def every(self, step: int) -> "TrainingRows":
        return TrainingRows(self.slates[::step], self.sets[::step], self.folds[::step])

    def cross_validate(
        self, rows: SlateMatrix, fit: Callable[..., Any] = fit_scorer, weighted: bool = True
    ) -> Scores:
        weights = np.array(
            [SETTINGS["datasets"][n]["weight"] if weighted else 1 for n in self.sets]
        )

        def fit_on(mask: Any) -> Any:
            mask = mask & (self.sets != HELD_OUT)
            return fit(rows.take(mask), ScorerSettings(), SEED, weights=weights[mask])

        return held_out_scores(rows, self.folds, fit_on)

    def f1_by_set(self, name: str, rows: SlateMatrix, slots: Callable[[bool], Any]) -> Row:
        free, forced = (100 * rows.f1[np.arange(len(rows)), slots(m)] for m in (False, True))
        means = {
            name: float(free[self.sets == name].mean()) for name in (*SHIFTS, ORIGINAL, HELD_OUT)
        }
        return {
            "variant": name,
            "questions": len(rows),
            ORIGINAL: means[ORIGINAL],
            "mean of five shifts": float(np.mean([means[shift] for shift in SHIFTS])),
            HELD_OUT: means[HELD_OUT],
            f"{HELD_OUT}, must answer": float(forced[self.sets == HELD_OUT].mean()),
        }

    def result(
        self, name: str, rows: SlateMatrix, scores: Scores, head_start: float = HEAD_START
    ) -> Row:
        return self.f1_by_set(
            name,
            rows,
            lambda m: order_slots(rows, scores, head_start=head_start, must_answer=m)[:, 0],
        )

    def variant(
        self,
        name: str,
        groups: Sequence[SlateFeatures] = ALL,
        change: Callable[[Slate, int], Slate] = lambda slate, k: slate,
    ) -> Row:
        rows = slate_matrix([change(slate, K) for slate in self.slates], groups, K)
        return self.result(name, rows, self.cross_validate(rows))


def load_training_rows(results: Path) -> TrainingRows:
    slates, sets, groups = [], [], []
    for name in (ORIGINAL, *SHIFTS, HELD_OUT):
        examples = load_examples(results / f"datasets/{name}.parquet")
        readings = load_readings(sorted(results.glob(f"candidates/{READER}/{name}/*.parquet")))
        rereads = dict(load_rereads(sorted(results.glob(f"rereads/{READER}/{name}/*.parquet"))))
        for example, reading, group in zip(examples, readings, group_names(examples), strict=True):
            if example.split == "train":
                slates.append(make_slate(example, reading, rereads[example.id], K))
                sets.append(name)
                groups.append(group)
    return TrainingRows(slates, np.array(sets), assign_folds(groups, FOLDS, SEED))


def ablate(data: TrainingRows, reader: Reader) -> list[Row]:
    rows = slate_matrix(data.slates, ALL, K)
    scores = data.cross_validate(rows)
    table = [
        data.f1_by_set("reader", rows, lambda m: reader_slots(rows, must_answer=m)),
        data.result("ranker", rows, scores),
        *(data.result(f"head start {lead}", rows, scores, lead) for lead in (0, 0.75, 2.25)),
        data.result("listwise loss", rows, data.cross_validate(rows, variants.fit_listwise)),
        data.result("equal weights", rows, data.cross_validate(rows, weighted=False)),
        data.variant("no reading without rivals", ALL[:-1]),
        data.variant("no re-reading", FEATURE_SETS["single_pass"], variants.without_new_spans),
        data.variant("no new spans from re-reading", ALL, variants.without_new_spans),
        data.variant("no word features", [g for g in ALL if g is not slate_words.features]),
        data.variant("a more varied top ten", ALL, variants.with_varied_spans),
    ]
    # These two read much more text, so they are tried on a part of the rows.
    part = data.every(16)
    table.append(part.variant("ranker"))
    for name, read in (
        ("sentence with its neighbour", variants.neighbour_features),
        ("passage without the top sentence", variants.without_top_features),
    ):
        table.append(part.variant(name, [*ALL, read(reader, part.slates)]))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    reader = Reader(arguments.results / "readers" / READER)
    table = Table(
        title="Ranker ablation",
        caption=f"F1 in {FOLDS}-fold cross-validation over training articles. Compare rows that "
        "have the same number of questions.",
        rows=ablate(load_training_rows(arguments.results), reader),
        notes=["AddSent's rows are scored, and never fitted on. One seed."],
    )
    write_text(arguments.out, to_markdown(table))


if __name__ == "__main__":
    main()
