"""Test one of the study's rankers, with and without abstention."""

from dataclasses import replace

from spanrank.calibrators.ranker import load_ranker
from spanrank.data.files import StrPath
from spanrank.study.ranker_rows import Files, load_side
from spanrank.study.results import Results
from spanrank.study.run import Run


def evaluate_ranker(
    files: Files, model: StrPath, *, run: Run, seed: int, predictions: StrPath, metrics: StrPath
) -> None:
    ranker, card = load_ranker(model)
    results = Results(card["reader"], seed)
    modes = {"ranker": not card["reader"]["abstain"], "ranker_must_answer": True}
    for name, (questions, rows) in load_side(files, "test").items():
        for method, must_answer in modes.items():
            answers = [ranker.answers(rows, must_answer=must_answer)]
            labels = replace(run, method=method)
            results.add(labels, name, questions, answers, train_rows=card["train_rows"])
    results.save(predictions, metrics)
