from collections import Counter

import pytest

from spanrank.data.formats.predictions import read_predictions
from spanrank.data.formats.read import read_examples
from spanrank.data.formats.reading import MOVED


@pytest.mark.parametrize(
    ("name", "questions", "unanswerable", "moved"),
    [
        ("squad2-dev.json", 11_873, 5_945, 0),
        ("squad-train-slice.json", 11_877, 0, 0),
        ("addsent.json", 3_560, 0, 0),
        ("nq-oracle-squad.json", 2_655, 0, 0),
        ("nq-simplified-sample.jsonl", 1, 0, 0),  # Its other row has no long answer.
        ("mrqa-bioasq.jsonl", 1_504, 0, 62),
        ("xquad-de.json", 1_190, 0, 0),
        ("xquad-zh.json", 1_190, 0, 0),
        ("subjqa-electronics-dev.csv", 255, 156, 0),  # 261 rows, of which 6 are repeats.
        ("covid-qa.json", 1_380, 0, 234),
    ],
)
def test_real_files_have_their_known_counts(real_data, name, questions, unanswerable, moved):
    notes = Counter()
    examples = list(read_examples(real_data / f"{name}.gz", notes=notes))
    assert len(examples) == questions
    assert sum(example.answers == () for example in examples) == unanswerable
    assert notes[MOVED] == moved
    for example in examples:
        for answer in example.answers:
            assert answer.start is None or example.context.startswith(answer.text, answer.start)


def test_open_natural_questions_equal_their_squad_twin(real_data):
    twin = set(read_examples(real_data / "nq-oracle-squad.json.gz"))
    assert set(read_examples(real_data / "nq-open-oracle.jsonl.gz")) == twin


def test_published_predictions_cover_squad_dev(real_data):
    predictions = read_predictions(real_data / "squad2-dev-bert-predictions.json.gz")
    assert predictions.keys() == {e.id for e in read_examples(real_data / "squad2-dev.json.gz")}
