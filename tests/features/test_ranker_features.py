from dataclasses import replace

import numpy as np
from builders import example, reading, span
from hypothesis import given
from hypothesis import strategies as st

from spanrank.data.reread_store import Reread, Rereads
from spanrank.features.slate_build import build_slates
from spanrank.features.slate_matrix import load_slates, save_slates

SENTENCES = [
    "Agnes Holt bought the ferry in 1938.",
    "Tom Reed bought the tram in 1954.",
    "Gulls followed the ferry.",
    "Rain fell.",
]
QUESTION = "Who bought the ferry in 1938?"


def slates(sentences=SENTENCES, question=QUESTION, k=10):
    context = " ".join(sentences)
    one = example(question=question, context=context, gold="Agnes Holt")
    first = reading(one, {"Tom Reed": 3, "Tom": 2, "Gulls": 1}, no_answer=-30)
    rereads = []
    for sentence, found, score in ((SENTENCES[0], "Agnes Holt", 9), (SENTENCES[1], "Tom Reed", -4)):
        _, start, end, *_ = span(context, sentence, 0)
        rereads.append(Reread(start, end, (span(context, found, score),), first.no_answer))
    return build_slates([one], [first], [Rereads(sorted(rereads), [("Agnes Holt", 8.0)])], k)


def test_no_answer_keeps_its_slot_and_a_reread_span_gains_one():
    rows = slates(k=3)
    assert rows.texts[rows.real].tolist() == ["", "Tom Reed", "Tom", "Agnes Holt"]
    assert rows.em[rows.real].tolist() == [0, 0, 0, 1]
    assert rows.feature("words_missing")[0, 1:4].tolist() == [2, 2, 0]
    assert rows.feature("margin_without_rivals")[0, :4].tolist() == [8, -30, -30, 8]
    assert np.isnan(rows.feature("reader_score")[0, 3])


@given(st.permutations(SENTENCES))
def test_no_feature_sees_where_a_sentence_stands(sentences):
    np.testing.assert_allclose(slates(sentences).values, slates().values, rtol=1e-6)


def test_no_feature_sees_the_style_that_tells_data_sets_apart():
    natural_questions_style = "who bought the ferry in 1938"
    np.testing.assert_array_equal(slates(question=natural_questions_style).values, slates().values)
    np.testing.assert_array_equal(slates([*SENTENCES, *["Snow fell."] * 9]).values, slates().values)


def test_an_empty_passage_has_no_answer_alone_and_survives_storing(tmp_path):
    empty = replace(example(context=""), answers=None)
    save_slates(tmp_path / "f", build_slates([empty], [reading(empty, {})], None, 10), {})
    assert load_slates(tmp_path / "f").real[0].tolist() == [True] + [False] * 12
