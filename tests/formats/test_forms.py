import datetime
import gzip
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pandas as pd
import pytest
from formats.samples import DIAL, FORMS, MILL, TEXT_FORMS, TWIN, paragraph, read, rows, workbook

from spanrank.data.example import Answer, Edit
from spanrank.data.example_store import save_examples
from spanrank.data.formats.read import examples_from_rows, read_examples
from spanrank.errors import SpanrankError


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_examples_of_its_twin(tmp_path, form, pack):
    assert read(tmp_path, pack(FORMS[form]))[0] == TWIN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("form", ["nested, indented", "lines", "csv", "tsv"])
def test_encodings_and_windows_line_ends_change_nothing(tmp_path, form, encoding):
    text = TEXT_FORMS[form].replace("\r\n", "\n").replace("\n", "\r\n")
    assert read(tmp_path, text.encode(encoding))[0] == TWIN


def test_cp1252_is_read_and_noted(tmp_path):
    examples, notes = read(tmp_path, TEXT_FORMS["csv"].encode("cp1252"))
    assert examples == TWIN
    assert notes["files read as cp1252, since they are not UTF-8"] == 1


def test_skipped_rows_are_counted(tmp_path):
    assert read(tmp_path, FORMS["csv with semicolons and a title"])[1] == {
        "rows above the header skipped": 1,
        "empty rows skipped": 2,
        "repeated questions merged": 1,
        "empty answer cells read as unanswerable": 1,
    }


def test_simpletransformers_list_has_no_titles(tmp_path):
    examples, _ = read(tmp_path, [paragraph(MILL), paragraph(DIAL)])
    assert examples == [replace(example, title="") for example in TWIN]


def test_datasets_are_read_in_memory_and_from_their_folders(tmp_path):
    import datasets

    dataset = datasets.Dataset.from_list(rows())
    assert list(examples_from_rows(dataset, name="set")) == TWIN
    datasets.DatasetDict(train=dataset, test=dataset).save_to_disk(
        tmp_path, num_shards={"train": 2, "test": 1}
    )
    assert list(read_examples(tmp_path / "train")) == TWIN
    with pytest.raises(SpanrankError, match=r"splits \(test, train\)"):
        list(read_examples(tmp_path))


def test_rows_from_pandas_may_hold_arrays_and_nan(tmp_path):
    (tmp_path / "set").write_bytes(FORMS["parquet"])
    records = pd.read_parquet(tmp_path / "set").to_dict("records")
    records[0]["answers"] = float("nan")
    examples = list(examples_from_rows(records, name="frame"))
    assert examples == [replace(TWIN[0], answers=None), *TWIN[1:]]


def test_stored_examples_come_back_whole(tmp_path):
    edits = (Edit("inserted", "context", 1, 4),)
    stored = [
        replace(TWIN[0], split="test", attack="a", source_id="s", source_passage="p", edits=edits),
        replace(TWIN[1], answers=None),
        replace(TWIN[2], answers=(Answer("elsewhere", None),)),
    ]
    save_examples(tmp_path / "set", stored, {})
    assert list(read_examples(tmp_path / "set")) == stored


def test_a_pipe_is_read():
    reader, writer = os.pipe()
    os.write(writer, gzip.compress(FORMS["lines"]))
    os.close(writer)
    assert list(read_examples(f"/dev/fd/{reader}")) == TWIN
    os.close(reader)


def test_typed_cells_of_a_workbook_read_as_they_are_shown(tmp_path):
    values = [7, True, 0.25, 1200, 1902.0, datetime.datetime(1902, 3, 4)]
    content = [["question", "context", "answer"], *(["Q?", "C.", value] for value in values)]
    book = workbook(content, [("C2", "000"), ("C4", "0%"), ("C5", "#,##0")])
    texts = [example.gold_texts[0] for example in read(tmp_path, book)[0]]
    assert texts == ["007", "TRUE", "25%", "1,200", "1902", "1902-03-04"]


def test_unquoted_tsv_may_begin_a_cell_with_a_quotation(tmp_path):
    examples, _ = read(tmp_path, 'question\tcontext\nWho?\t"Go," said Ann.\nWhy?\tRain.\n')
    assert [example.context for example in examples] == ['"Go," said Ann.', "Rain."]


def test_typed_csv_may_have_a_space_after_each_comma(tmp_path):
    (example,), _ = read(tmp_path, 'question, context\nWho?, "Ann, then Bo."\n')
    assert example.context == "Ann, then Bo."


def test_columns_that_cannot_be_guessed_are_named_by_the_option(tmp_path):
    content = "Frage;Absatz;question;Gold\nWer?;Ann kam.;other;Ann\n"
    columns = {"question": "frage", "context": "Absatz", "answers": "Gold"}
    (example,), _ = read(tmp_path, content, columns=columns)
    assert (example.question, example.answers) == ("Wer?", (Answer("Ann", 0),))
    with pytest.raises(SpanrankError, match=r'found "Frage", "Absatz".*columns option'):
        read(tmp_path, content)
    with pytest.raises(SpanrankError, match='"Golf" is missing'):
        read(tmp_path, content, columns={**columns, "answers": "Golf"})
    with pytest.raises(SpanrankError, match='"gold", which is not a field'):
        read(tmp_path, content, columns={"gold": "Gold"})


def test_rows_without_ids_are_numbered():
    notes = Counter()
    twice = [{"question": "Q?", "context": "C."}] * 2
    assert [e.id for e in examples_from_rows(twice, name="x", notes=notes)] == ["row-1", "row-2"]
    assert notes == {"questions without an id, numbered by row": 2}


def test_json_and_csv_need_no_heavy_import(tmp_path):
    for name in ("nested", "csv"):
        (tmp_path / name).write_bytes(FORMS[name])
    script = (
        "import sys\n"
        "from spanrank.data.formats import predictions, read, write\n"
        "for name in ('nested', 'csv'): list(read.read_examples(f'{sys.argv[1]}/{name}'))\n"
        "print({'numpy', 'pyarrow', 'pandas', 'openpyxl', 'datasets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "set()\n"
