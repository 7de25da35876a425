"""How the reader alone does on a whole data set: the paper's Tables 1 and 5, and Figure 1."""

from typing import Any

import numpy as np
import pandas as pd

from spanrank.evaluation.scores import percent, split_scores, worst_variant_f1


def profile_reader(rows: pd.DataFrame, original: pd.DataFrame | None) -> dict[str, Any]:
    """`original` holds the questions that an attacked set was made from, unless it has its own."""
    controls, questions = rows[rows["split"] == "control"], rows[rows["split"] != "control"]
    f1 = questions["reader_f1"]
    bad = f1 < f1.mean()
    has_better = questions["label"] > 0
    profile: dict[str, Any] = {
        **split_scores(questions, questions["reader_em"], f1),
        "train_rows": int((questions["split"] == "train").sum()),
        "test_rows": int((questions["split"] == "test").sum()),
        "flagged_rows": int((questions["flag"] != "").sum()),
        "bad_cases": int(bad.sum()),
        "bad_cases_with_better": int((bad & has_better).sum()),
        "best_rank_counts": np.bincount(
            questions["label"], minlength=len(questions["f1"].iloc[0])
        ).tolist(),
    }
    sources = controls if len(controls) else original
    if sources is not None:
        before = sources.set_index("id")["reader_f1"].reindex(questions["source_id"])
        paired = before.notna().to_numpy()  # A cap can leave out a row's control.
        profile |= {"f1_before": percent(before[paired]), "f1_after": percent(f1[paired])}
    if len(controls):
        # A question that was never attacked counts by its own row, as in the official script.
        scored = pd.concat([questions, controls[~controls["id"].isin(questions["source_id"])]])
        profile["with_controls"] = {
            **split_scores(rows, rows["reader_em"], rows["reader_f1"]),
            "questions": scored["source_id"]
            .mask(scored["source_id"] == "", scored["id"])
            .nunique(),
            "worst_em": worst_variant_f1(scored, scored["reader_em"]),
            "worst_f1": worst_variant_f1(scored, scored["reader_f1"]),
        }
    return profile
