"""The examples that the report's browser shows, with what moved the ranker's choice."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from spanrank.calibrators.ranker import Ranker, allowed_slots, load_ranker, reader_slots
from spanrank.calibrators.scorer import contributions
from spanrank.data.example import Example, fingerprint
from spanrank.data.example_store import load_examples
from spanrank.data.files import StrPath, write_json
from spanrank.features.slate_matrix import SlateMatrix
from spanrank.study.ranker_rows import Files, load_side

_REASONS_SHOWN = 5


def write_browser_examples(
    datasets: Mapping[str, StrPath],
    files: Files,
    model: StrPath,
    output: StrPath,
    *,
    reader: str,
    per_set: int,
    seed: int,
) -> None:
    """Each outcome gets an equal share of a set's examples, so that the rare ones can be seen."""
    ranker, card = load_ranker(model)
    must_answer = not card["reader"]["abstain"]
    shown, counts = [], []
    for name, (questions, rows) in load_side(files, "test").items():
        examples = {example.id: example for example in load_examples(datasets[name])}
        before = questions["reader_em"].to_numpy() == 1
        after = ranker.answers(rows, must_answer=must_answer)["em"].to_numpy() == 1
        outcomes = {
            "fixed": ~before & after,
            "broken": before & ~after,
            "still wrong": ~before & ~after,
            "still right": before & after,
        }
        shuffled = np.argsort([fingerprint(seed, id) for id in questions["id"]])
        for outcome, members in outcomes.items():
            labels = {"reader": reader, "set": name, "outcome": outcome}
            counts.append({**labels, "count": int(members.sum())})
            for row in shuffled[members[shuffled]][: -(-per_set // len(outcomes))]:
                example = examples[questions["id"][row]]
                shown.append(labels | _describe(example, rows.take([row]), ranker, must_answer))
    write_json(output, {"examples": shown, "counts": counts})


def _describe(example: Example, row: SlateMatrix, ranker: Ranker, must_answer: bool) -> Any:
    (order,), (chances,) = ranker.rank(row, must_answer=must_answer)
    (own,) = reader_slots(row, must_answer=must_answer)
    order = order[: allowed_slots(row, must_answer).sum()]
    reader_scores = row.feature("reader_score")[0]
    # Against the reader's answer where the ranker overruled it, else against the runner-up.
    rival = own if own != order[0] else order[min(1, len(order) - 1)]
    pushes = (
        contributions(ranker.booster, row, order[0]) - contributions(ranker.booster, row, rival)
    )[0]
    names = ranker.booster.feature_names or ()
    return {
        "id": example.id,
        "question": example.question,
        "context": example.context,
        "answers": [asdict(answer) for answer in dict.fromkeys(example.answers or ())],
        "edits": [asdict(edit) for edit in example.edits],
        "candidates": [
            {
                "text": row.texts[0, slot],
                "offsets": row.offsets[0, slot].tolist(),
                "reader_score": _rounded(reader_scores[slot]),
                "score": _rounded(chance),
                "f1": _rounded(row.f1[0, slot]),
                "is_readers": bool(slot == own),
            }
            for slot, chance in zip(order, chances, strict=False)
        ],
        "rival": row.texts[0, rival],
        "reasons": [
            (names[n], _rounded(pushes[n])) for n in np.argsort(-abs(pushes))[:_REASONS_SHOWN]
        ],
    }


def _rounded(value: Any) -> float | None:
    return None if np.isnan(value) else round(float(value), 3)
