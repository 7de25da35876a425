from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from builders import READER, example, reading, span

from spanrank.data.candidate_store import load_readings, save_readings
from spanrank.data.example import Answer, Edit
from spanrank.data.example_store import load_examples, save_examples
from spanrank.data.files import atomic_path
from spanrank.data.parquet import ParquetFormat
from spanrank.data.reread_store import Reread, Rereads, load_rereads, save_rereads
from spanrank.errors import SpanrankError


@pytest.mark.parametrize("shards", [1, 3, 7])
def test_the_shards_of_a_data_set_add_up_to_it(tmp_path, shards):
    kinds = [
        example(gold="Ann", edits=(Edit("inserted", "context", 0, 3),), split="test"),
        example(),
        replace(example(), answers=None),
        replace(example(), answers=(Answer("elsewhere", None),)),
    ]
    examples = [replace(kinds[n % 4], id=str(n)) for n in range(4500)]  # Three row groups.
    save_examples(tmp_path / "set", examples, {})
    parts = (load_examples(tmp_path / "set", shard=n, shards=shards) for n in range(shards))
    assert [row for part in parts for row in part] == examples


def test_readings_come_back_whole(tmp_path):
    full = reading(example("a"), {"Ann Lee": 4, "Ann": 2}, states=np.arange(12).reshape(3, 4))
    empty = replace(reading(example("b"), {}), states=None, flag="empty context")
    save_readings(tmp_path / "0", [full, empty], READER)
    save_readings(tmp_path / "1", [], READER)
    first, second = load_readings([tmp_path / "0", tmp_path / "1"], states=True)
    np.testing.assert_array_equal(first.states, full.states)
    assert (replace(first, states=None), second) == (replace(full, states=None), empty)


def test_rereads_come_back_whole(tmp_path):
    read = reading(example(), {"Ann Lee": 4, "Ann": 2})
    sentences = [Reread(0, 17, read.spans, read.no_answer)]
    sentences.append(Reread(3, 9, (span("Ann Lee", "Lee", 1),), read.no_answer))
    rereads = {
        "a": Rereads(sentences, [("Ann", 1.5)]),
        "b": Rereads([], []),
        "c": Rereads(sentences[1:], []),
    }
    save_rereads(tmp_path / "0", rereads, READER)
    assert dict(load_rereads([tmp_path / "0"])) == rereads


@pytest.mark.parametrize(
    ("written", "message"),
    [(ParquetFormat("candidates", 99), "Upgrade"), (ParquetFormat("other", 1), "is not a")],
)
def test_a_later_version_or_another_kind_is_refused(tmp_path, written, message):
    written.write(tmp_path / "file", pa.table({"id": ["a"]}), {})
    with pytest.raises(SpanrankError, match=message):
        list(load_readings([tmp_path / "file"]))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_path(tmp_path / "file") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
