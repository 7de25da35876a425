"""What `spanrank fit` gains from 100, 300 and all labelled rows of one half of a data set.

    python benchmarks/own_data.py results/laptop --out own_data.md

It calls the function that `fit` calls, on the readings of a finished run of published_run.yaml,
and scores the other half. Rows that share a title, a passage or a question stay in one half.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from spanrank.answering.fitting import fit_on_user_rows
from spanrank.answering.setup import READY_CALIBRATOR
from spanrank.calibrators.ranker import Ranker, load_ranker, reader_slots
from spanrank.data.example import Example
from spanrank.data.example_store import load_examples
from spanrank.data.files import write_text
from spanrank.data.splits import group_names, split_by_article
from spanrank.evaluation.intervals import paired_interval
from spanrank.evaluation.selective import score_confidence
from spanrank.features.slate_matrix import SlateMatrix, load_slates
from spanrank.report.forms import to_markdown
from spanrank.report.table import Gain, Row, Table

DATASETS, SIZES, SEED = ("bioasq", "nq-open-oracle"), (100, 300, None), 0


def halves(examples: Sequence[Example]) -> tuple[list[int], list[int]]:
    """Keep the study's split where there is one: the ready calibrator learnt its training half."""
    if {example.split for example in examples} == {"test"}:
        examples = split_by_article(examples, train_share=0.5, seed=SEED, fixed={})
    train, test = ([n for n, e in enumerate(examples) if e.split == s] for s in ("train", "test"))
    random.Random(SEED).shuffle(train)
    return train, test


def scored(ranker: Ranker, rows: SlateMatrix, groups: Sequence[str]) -> Row:
    answers = ranker.answers(rows, must_answer=True)
    figures: Row = {"F1": 100 * float(answers["f1"].mean())}
    for name, must_answer in (("over the reader", False), ("over never abstaining", True)):
        before = rows.f1[np.arange(len(rows)), reader_slots(rows, must_answer=must_answer)]
        gains = 100 * (answers["f1"].to_numpy() - before)
        figures[name] = Gain(float(gains.mean()), *paired_interval(gains, groups, seed=SEED))
    confidence = score_confidence(answers["score"], answers["em"])
    return figures | {"calibration error": f"{confidence['ece']:.3f}"}


def fits(results: Path, name: str) -> Iterator[Row]:
    examples = load_examples(results / f"datasets/{name}.parquet")
    rows = load_slates(results / f"features/tinyroberta/ranker/rereads/{name}.parquet")
    train, test = halves(examples)
    tests = rows.take(test), group_names([examples[n] for n in test])
    ready, _ = load_ranker(READY_CALIBRATOR)
    labels = {"set": name, "test rows": len(test)}
    yield {**labels, "starts from": "the ready one", "rows": 0, **scored(ready, *tests)}
    for start, booster in (("the ready one", ready.booster), ("nothing", None)):
        for own in (train[:size] for size in SIZES):
            fitted = fit_on_user_rows(
                [examples[n] for n in own],
                rows.take(own),
                start_from=booster,
                reader_abstains=True,
                must_answer=True,
                target_accuracy=None,
                seed=SEED,
            )
            yield {
                **labels,
                "starts from": start,
                "rows": len(own),
                **scored(fitted.ranker, *tests),
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    table = Table(
        title="Fitting on your own rows",
        caption="F1 on the other half, with 95% intervals. Both sets are all answerable, so "
        "fitting makes a calibrator that always answers.",
        rows=[row for name in DATASETS for row in fits(arguments.results, name)],
        notes=[
            "With the default reader, a fit starts from the ready calibrator; with any other, from "
            "nothing. The ready one has learnt the training half of nq-open-oracle.",
            "One split and one draw of the rows.",
        ],
    )
    write_text(arguments.out, to_markdown(table))


if __name__ == "__main__":
    main()
