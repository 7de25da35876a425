import datasets
import pytest

from spanrank import Pipeline, SpanrankError
from spanrank.errors import SpanrankWarning

QUESTION, CONTEXT = "Who bought the ferry?", "The ferry was built in 1911. Agnes Holt bought it."
OTHER = "Bees visit clover in June."
DISTILBERT = "distilbert/distilbert-base-cased-distilled-squad"


def test_the_old_pipelines_calls_give_its_result(qa):
    result = qa(question=QUESTION, context=CONTEXT)
    assert result == {"answer": "Agnes Holt", "score": result["score"], "start": 29, "end": 39}
    assert 0.5 < result["score"] < 1
    row = {"question": QUESTION, "context": CONTEXT}
    assert qa(QUESTION, CONTEXT) == qa(row) == result
    assert qa([row]) == qa(datasets.Dataset.from_list([row])) == qa([QUESTION], CONTEXT) == [result]


def test_order_and_company_change_no_answer(qa, sample):
    rows = [{"question": e.question, "context": e.context} for e in sample[::40]]
    assert qa(rows[::-1])[::-1] == [qa(row) for row in rows]


def test_a_short_list_is_the_start_of_a_long_one(qa):
    three, ten = (qa(QUESTION, CONTEXT, top_k=k) for k in (3, 10))
    assert three == ten[:3]
    assert len({(c["start"], c["end"]) for c in ten}) == 10
    assert [c["score"] for c in ten] == sorted((c["score"] for c in ten), reverse=True)


def test_a_one_word_passage_gives_a_short_list(qa):
    assert sorted(c["answer"] for c in qa("Who?", "Ann", top_k=10)) == ["", "Ann"]


def test_it_abstains_unless_it_must_answer(qa):
    assert qa(QUESTION, OTHER)["answer"] == ""
    assert all(c["answer"] for c in Pipeline(must_answer=True)(QUESTION, OTHER, top_k=20))


@pytest.mark.parametrize("must_answer", [False, True])
def test_the_best_of_several_passages_wins(must_answer):
    best = Pipeline(must_answer=must_answer)(QUESTION, [OTHER, CONTEXT, OTHER])
    assert (best["answer"], best["passage"], best["start"]) == ("Agnes Holt", 1, 29)


def test_no_answer_needs_every_passage_to_lack_one(qa):
    assert qa(QUESTION, [OTHER, OTHER])["passage"] is None


@pytest.mark.parametrize("before", ["   ", "a\r\nb\r\n", "é 😀👩‍👧 ", "渡轮很旧。", "</s> <s> "])
def test_offsets_hold_in_awkward_text(qa, before):
    context = f"{before}Agnes Holt bought the ferry 😀 渡轮 . "
    results = qa(QUESTION, context, top_k=10)
    assert results[0]["answer"] == "Agnes Holt"
    for result in results:
        assert (
            context[result["start"] : result["end"]] == result["answer"] == result["answer"].strip()
        )


def test_an_answer_at_the_end_of_20000_words_is_found(qa):
    context = "The sky was grey over the town. " * 2858 + "Agnes Holt bought the ferry."
    assert qa(QUESTION, context)["start"] == context.index("Agnes")


@pytest.mark.parametrize("blank", ["", " \n", "​"])
def test_a_blank_text_is_flagged_and_the_rest_goes_on(qa, blank):
    with pytest.warns(SpanrankWarning, match="empty"):
        results = qa([blank, QUESTION, QUESTION], [CONTEXT, blank, CONTEXT])
    found = [(r["answer"], r.get("flag")) for r in results]
    assert found == [("", "empty question"), ("", "empty context"), ("Agnes Holt", None)]


def test_a_question_longer_than_a_window_is_cut_with_a_warning(qa):
    with pytest.warns(SpanrankWarning, match="cut to 64 tokens"):
        qa(QUESTION + " really" * 500, CONTEXT)


def test_another_reader_says_whose_score_it_is_and_abstains_only_if_asked():
    with pytest.warns(SpanrankWarning, match="the reader's own"):
        plain, asked = (
            Pipeline(DISTILBERT, precision="float32", must_answer=m) for m in (None, False)
        )
    assert plain(QUESTION, [OTHER, CONTEXT])["passage"] == 1
    assert all(c["answer"] for c in plain(QUESTION, OTHER, top_k=50))
    assert not all(c["answer"] for c in asked(QUESTION, OTHER, top_k=50))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((QUESTION,), "has no context"),
        (([QUESTION] * 2, [CONTEXT]), "2 questions and 1 contexts"),
        ((QUESTION, 7), "the context is a int"),
        ((None, CONTEXT), "question is None"),
        ((QUESTION, "\ud83d"), "half of a UTF-16 pair"),
    ],
)
def test_a_wrong_call_is_explained(qa, arguments, message):
    with pytest.raises(SpanrankError, match=message):
        qa(*arguments)
