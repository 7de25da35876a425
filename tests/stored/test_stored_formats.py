"""What users stored with a release must open, whole, in every later one.

Each numbered folder was written by the code of its format version, from the demo sample. Never
make one again: add a folder for a new version.
"""

import json
from pathlib import Path

import pytest

from spanrank import Pipeline
from spanrank.calibrators.ranker import load_ranker
from spanrank.data.candidate_store import load_readings
from spanrank.data.example_store import load_examples
from spanrank.data.reread_store import load_rereads
from spanrank.features.slate_build import build_slates

pytestmark = pytest.mark.parametrize("folder", sorted(Path(__file__).parent.glob("[0-9]*")))


def test_a_stored_dump_opens_whole(folder):
    examples = load_examples(folder / "examples.parquet")
    readings = list(load_readings([folder / "candidates.parquet"], states=True))
    assert len(readings) == 20
    for example, reading in zip(examples, readings, strict=True):
        assert (reading.id, len(reading.spans), reading.states.shape) == (example.id, 30, (3, 768))
        assert all(example.context[span.start : span.end] == span.text for span in reading.spans)


def test_a_stored_calibrator_gives_the_answers_and_scores_that_it_gave(folder):
    rows = build_slates(
        load_examples(folder / "examples.parquet"),
        list(load_readings([folder / "candidates.parquet"])),
        [rereads for _, rereads in load_rereads([folder / "rereads.parquet"])],
        k=10,
    )
    found = load_ranker(folder / "calibrator")[0].answers(rows, must_answer=False)
    answers, scores = zip(*json.loads((folder / "answers.json").read_bytes()).values(), strict=True)
    assert tuple(found["answer"]) == answers
    assert tuple(found["score"]) == pytest.approx(scores, abs=1e-4)


def test_a_stored_calibrator_drives_a_pipeline(folder):
    result = Pipeline.load(folder / "calibrator")("Who bought it?", "Agnes Holt bought it in 1938.")
    assert result["answer"] == "Agnes Holt"
    assert "unsure" in result
