import numpy as np
import pytest
from formats.samples import lines, read, table
from hypothesis import given
from hypothesis import strategies as st

from spanrank.data.example import Answer
from spanrank.data.formats.printout import parse_printout
from spanrank.data.formats.reading import MOVED, NOT_IN_CONTEXT, nearest_occurrence
from spanrank.errors import SpanrankError

CONTEXT = "one two one two one [1]"


def row(**fields):
    return {"id": "a", "question": "Q?", "context": CONTEXT, **fields}


@pytest.mark.parametrize(
    ("fields", "answers"),
    [
        ({}, None),
        ({"answers": None}, None),
        ({"is_impossible": False}, None),
        ({"answers": []}, ()),
        ({"is_impossible": True}, ()),
        ({"answers": [{"text": "", "answer_start": -1}]}, ()),
        ({"answers": [], "plausible_answers": [{"text": "two", "answer_start": 4}]}, ()),
        ({"is_impossible": "true", "answers": [{"text": "two", "answer_start": 4}]}, ()),
    ],
)
@pytest.mark.parametrize("nest", [False, True])
def test_unlabelled_is_not_unanswerable(tmp_path, fields, answers, nest):
    content = [{"context": CONTEXT, "qas": [row(**fields)]} if nest else row(**fields)]
    assert read(tmp_path, content)[0][0].answers == answers


def test_wrong_offsets_move_and_absent_answers_stay(tmp_path):
    answers = {"text": ["one", "one", "two", "six"], "answer_start": [8, 14, None, 0]}
    (example,), notes = read(tmp_path, row(answers=answers))
    assert [answer.start for answer in example.answers] == [8, 16, 4, None]
    assert notes == {MOVED: 2, NOT_IN_CONTEXT: 1}


@given(st.text("ab", max_size=12), st.text("ab", min_size=1, max_size=3), st.integers(-2, 15))
def test_nearest_occurrence_agrees_with_a_full_search(context, text, offset):
    starts = [at for at in range(len(context)) if context.startswith(text, at)]
    expected = min(starts, key=lambda at: abs(at - offset), default=None)
    assert nearest_occurrence(context, text, offset) == expected


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), max_size=12))
def test_printouts_of_any_texts_are_parsed(texts):
    array = np.array(texts, dtype=object)
    for printout in (str(texts), str(array), repr(array), str(list(np.array(texts, dtype=str)))):
        assert parse_printout(printout) == texts


@pytest.mark.parametrize(
    ("cell", "texts"),
    [
        ("['1902' 'in 1902']", ["1902", "in 1902"]),
        ("[1]", ["[1]"]),
        ("[sic]", ["[sic]"]),
        ("[1.50, 1e5]", ["1.50", "1e5"]),
        ("[]", []),
    ],
)
def test_a_cell_is_a_list_only_where_it_is_meant_as_one(tmp_path, cell, texts):
    content = table([["question", "context", "answers"], ["Q?", CONTEXT, cell]])
    assert read(tmp_path, content)[0][0].gold_texts == texts


@pytest.mark.parametrize(("column", "answers"), [("answer", ()), ("answers", None)])
def test_the_meaning_of_an_empty_cell_follows_its_column(tmp_path, column, answers):
    assert read(tmp_path, f"question,context,{column}\nQ?,C.,\n")[0][0].answers == answers


def test_blank_questions_and_contexts_are_kept_as_they_are(tmp_path):
    content = lines([row(id=1, question=" ", context="\u200b"), row(id=2.0, context=None)])
    found = [(e.id, e.question, e.context) for e in read(tmp_path, content)[0]]
    assert found == [("1", " ", "\u200b"), ("2", "Q?", "")]


def test_two_questions_with_one_id_are_both_named(tmp_path):
    with pytest.raises(SpanrankError, match=r'line 1 and line 3: two different .* id "a"'):
        read(tmp_path, lines([row(), row(id="b"), row(question="Other?")]))


def test_repeats_are_merged_or_refused_but_never_lost(tmp_path):
    one, two, other = row(answer="one"), row(answer="two"), row(id="b")
    examples, _ = read(tmp_path, lines([row(), one, two, one, other]))
    assert examples[0].answers == (Answer("one", 0), Answer("two", 4))
    examples, notes = read(tmp_path, lines([one, other, one]))
    assert (len(examples), notes["repeated questions merged"]) == (2, 1)
    with pytest.raises(SpanrankError, match=r"line 1 and line 3: .* other answers"):
        read(tmp_path, lines([one, other, two]))


@pytest.mark.parametrize("cell", ["1200", " 1200.0", "1200,0", "1,200", "1.200", "1.2E+03"])
def test_an_offset_may_be_spelled_as_a_spreadsheet_does(tmp_path, cell):
    header = ["question", "context", "answer", "answer_start"]
    (example,), _ = read(tmp_path, table([header, ["Q?", "a" * 1300, "a", cell]]))
    assert example.answers == (Answer("a", 1200),)


def test_a_row_of_totals_is_counted(tmp_path):
    _, notes = read(tmp_path, "id,question,context\na,Q?,C.\nTotal,,\n")
    assert notes == {"rows with neither question nor context": 1}
