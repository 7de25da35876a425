import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from spanrank.data.hub import fetch_model
from spanrank.errors import SpanrankError
from spanrank.reader.backend import WindowScores
from spanrank.reader.decoding import best_spans, merge_windows
from spanrank.reader.windows import WindowCutter, WindowSettings

MODELS = ["deepset/tinyroberta-squad2", "distilbert/distilbert-base-cased-distilled-squad"]
SMALL = WindowSettings(window=32, overlap=8, max_question_tokens=8)


@pytest.fixture(scope="module", params=MODELS)
def tokenizer(request):
    return Tokenizer.from_file(str(fetch_model(request.param) / "tokenizer.json"))


def cutter(tokenizer, settings=SMALL):
    return WindowCutter(tokenizer, settings, limit=512, cls_id=tokenizer.encode("").ids[0])


def test_a_window_is_what_the_tokenizer_makes_of_the_pair(tokenizer):
    (window,), _ = cutter(tokenizer).cut("Who wrote it?", "It was Ann Lée, in 1902.")
    pair = tokenizer.encode("Who wrote it?", "It was Ann Lée, in 1902.")
    assert (window.ids.tolist(), window.type_ids.tolist()) == (pair.ids, pair.type_ids)
    assert window.passage_at == pair.sequence_ids.index(1)


@given(words=st.integers(1, 200), question=st.text("ab ", min_size=1, max_size=40))
def test_every_run_of_tokens_within_the_overlap_lies_in_some_window(tokenizer, words, question):
    windows, _ = cutter(tokenizer).cut(question, " ".join(["cat"] * words))
    held = [set((window.offsets[:, 0] // 4).tolist()) for window in windows]
    for first in range(words):
        run = set(range(first, min(first + SMALL.overlap + 1, words)))
        assert any(run <= tokens for tokens in held)
    assert max(len(window.ids) for window in windows) <= SMALL.window


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"window": 600}, "at most 512"), ({"overlap": 384}, r"overlap below 31\d")],
)
def test_impossible_windows_are_refused_with_the_limit(tokenizer, settings, message):
    with pytest.raises(SpanrankError, match=message):
        cutter(tokenizer, WindowSettings(**settings))


@given(st.integers(1, 40), st.integers(1, 12), st.integers(0, 1000))
def test_the_span_search_agrees_with_trying_every_pair(count, longest, seed):
    logits = np.random.default_rng(seed).normal(size=(count, 2)).astype(np.float32)
    pairs = [(i, j) for i in range(count) for j in range(i, min(i + longest, count))]
    expected = sorted(pairs, key=lambda pair: -(logits[pair[0], 0] + logits[pair[1], 1]))[:10]
    tokens, _ = best_spans(logits, longest=longest, top=10)
    assert set(map(tuple, tokens.tolist())) == set(expected)


def test_a_span_in_two_windows_is_one_candidate_and_no_answer_takes_its_lowest(tokenizer):
    context = " ".join(["cat"] * 40)
    windows, _ = cutter(tokenizer).cut("Who?", context)
    shared = len(windows[0].offsets) - SMALL.overlap
    scores = [
        WindowScores(np.array([[at, at]]), np.float32([[s, s]]), np.float32([n, n]), np.full(1, s))
        for at, s, n in ((shared, 1, -2), (0, 3, 5))
    ]
    reading = merge_windows("q", context, windows[:2], scores, keep=5, flag="")
    assert [(span.start, span.score) for span in reading.spans] == [(4 * shared, 6)]
    assert (reading.no_answer.score, reading.states.item()) == (-4, 3)
