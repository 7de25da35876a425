from collections import Counter, defaultdict

import pytest
from builders import example
from hypothesis import given
from hypothesis import strategies as st

from spanrank.data.addsent import mark_attacked_rows, move_distractor
from spanrank.data.splits import group_names, sample_every_article, split_by_article
from spanrank.errors import SpanrankError

number = st.integers(0, 25)


@given(st.lists(st.tuples(number, number, number), min_size=15, max_size=30), number)
def test_no_article_passage_or_question_is_on_both_sides(rows, seed):
    examples = [
        example(str(n), f"Q{question}", f"P{passage}", title=f"T{(title + n) % 26}")
        for n, (title, passage, question) in enumerate(rows)
    ]
    sides = defaultdict(set)
    for row in split_by_article(examples, train_share=0.5, seed=seed, fixed={}):
        for shared in (row.title, row.context, row.question):
            sides[shared].add(row.split)
    assert all(len(found) == 1 for found in sides.values())


def test_the_share_of_training_rows_is_met(sample):
    split = split_by_article(sample, train_share=0.25, seed=0, fixed={})
    assert Counter(row.split for row in split) == {"train": 75, "test": 225}


def test_an_article_keeps_the_side_that_it_has_in_the_original():
    rows = [example(t, t, t, title=t) for t in ("Black Death", "Rhine", "Other")]
    fixed = {"black death": "test", "rhine": "train"}
    for share, other in ((0, "test"), (1, "train")):
        split = split_by_article(rows, train_share=share, seed=0, fixed=fixed)
        assert [row.split for row in split] == ["test", "train", other]


def test_a_title_that_every_row_has_joins_nothing():
    rows = [example(str(n), f"Q{n}", f"P{n}", title="untitled") for n in range(10)]
    assert len(set(group_names(rows))) == 10


def test_a_cap_draws_from_every_article_and_grows_by_adding(sample):
    small, large = (sample_every_article(sample, cap, "key") for cap in (20, 50))
    assert len({row.title for row in small}) == len(small) == 20
    assert set(small) < set(large)


PASSAGE = "It was cold. Ann Lee wrote it. It sold well."


def addsent_rows():
    attacked = example("a-high-conf-turk0", context=f"{PASSAGE} Bo Day wrote that.", gold="Ann Lee")
    return mark_attacked_rows([attacked, example("a", context=PASSAGE, gold="Ann Lee")], "file")


def test_addsent_rows_know_their_question_and_their_distractor():
    attacked, control = addsent_rows()
    assert (control.split, attacked.source_id, attacked.passage) == (
        "control",
        "a",
        control.passage,
    )
    assert attacked.context[attacked.edits[0].start :] == "Bo Day wrote that."


@pytest.mark.parametrize(
    ("to", "context"),
    [
        ("front", f"Bo Day wrote that. {PASSAGE}"),
        ("middle", "It was cold. Bo Day wrote that. Ann Lee wrote it. It sold well."),
    ],
)
def test_a_moved_distractor_takes_the_offsets_along(to, context):
    moved = move_distractor(addsent_rows()[0], to)
    assert moved.context == context
    assert context[moved.answers[0].start :].startswith("Ann Lee")
    assert context[moved.edits[0].start : moved.edits[0].end] == "Bo Day wrote that."


def test_an_attacked_row_without_its_twin_is_refused():
    with pytest.raises(SpanrankError, match=r'file: the row "b-1"'):
        mark_attacked_rows([example("b-1")], "file")
