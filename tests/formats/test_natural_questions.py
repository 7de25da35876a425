import pytest
from formats.nq_samples import (
    BUILT,
    FELL,
    TABLE,
    dev,
    hugging_face,
    original,
    simplified,
    span,
    vote,
)
from formats.samples import lines, read

from spanrank.data.example import Answer
from spanrank.data.formats.read import examples_from_rows
from spanrank.errors import SpanrankError

ASA, EMILE, YEAR = span("Åsa", occurrence=1), span("Émile"), span("1902")
CONTEXT = "The 橋 bridge of Åsa was built by Åsa, Émile & co in 1902."
every_form = pytest.mark.parametrize("form", [original, simplified, hugging_face])


def squeezed(text):
    return text.replace(" ", "")


def test_byte_offsets_find_the_marked_occurrence_in_multibyte_text(tmp_path):
    (example,), _ = read(tmp_path, lines([original([vote(BUILT, ASA)])]))
    assert example.context == CONTEXT
    assert example.answers == (Answer("Åsa", 33),)


@every_form
def test_the_forms_agree_but_for_spaces_around_punctuation(tmp_path, form):
    votes = dev(vote(BUILT, ASA, EMILE), vote(BUILT, YEAR), vote(FELL, span("1950")))
    (example,), notes = read(tmp_path, lines([form(votes)]))
    assert (example.id, example.title) == ("9223372036854775813", "Zoë & 橋")
    assert squeezed(example.context) == squeezed(CONTEXT)
    assert list(map(squeezed, example.gold_texts)) == ["Åsa,Émile", "1902"]
    assert all(example.context.startswith(a.text, a.start) for a in example.answers)
    assert notes == {"short answers skipped: not verbatim in the paragraph": 1}


@every_form
@pytest.mark.parametrize(
    ("votes", "reason"),
    [
        ([], "no annotations"),
        ([vote()], "no long answer"),
        (dev(vote(BUILT, YEAR)), "no long answer"),
        ([vote(TABLE, span("80"))], "the long answer is not a paragraph"),
        (dev(vote(BUILT), vote(TABLE), vote(TABLE)), "the long answer is not a paragraph"),
    ],
)
def test_dropped_rows_are_counted_by_reason(tmp_path, form, votes, reason):
    assert read(tmp_path, lines([form(votes)])) == ([], {f"questions dropped: {reason}": 1})


@every_form
@pytest.mark.parametrize(
    "votes",
    [
        [vote(BUILT, yes_no="YES")],
        [vote(BUILT, EMILE, YEAR)],
        dev(vote(BUILT, YEAR), vote(BUILT)),
    ],
)
def test_too_few_or_scattered_short_answers_make_a_question_unanswerable(tmp_path, form, votes):
    assert read(tmp_path, lines([form(votes)]))[0][0].answers == ()


@every_form
def test_the_most_chosen_paragraph_wins_and_a_tie_goes_to_the_earlier(tmp_path, form):
    for votes, opening in [((FELL, BUILT), "The"), ((BUILT, FELL, FELL), "It fell")]:
        (example,), _ = read(tmp_path, lines([form(dev(*map(vote, votes)))]))
        assert example.context.startswith(opening)


def test_hugging_face_rows_without_html_fall_back_on_tokens(tmp_path):
    votes = [vote(BUILT, ASA)]
    row = hugging_face(votes)
    row["document"]["html"] = ""
    assert list(examples_from_rows([row], name="nq")) == read(tmp_path, simplified(votes))[0]


@pytest.mark.parametrize(
    ("offsets", "fault"),
    [({"end_byte": 9999}, "not within"), ({"start_byte": ASA["start_byte"] + 1}, "decoded")],
)
def test_offsets_that_do_not_fit_the_page_are_refused(tmp_path, offsets, fault):
    with pytest.raises(SpanrankError, match=f"line 1: .*{fault}"):
        read(tmp_path, original([vote(BUILT, ASA | offsets)]))
