import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanrank.data.sentences import sentence_spans


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met J. R. Holt in St. Ives.", "They left."],
        ["It cost 3.5 million (c. 1900).", '"Why?"', "Nobody knew.[citation needed]", "So it is."],
        ["He lived in the U.S.", "The war ended in Vol. 2 of it."],
        ["A heading", "And its text."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    text = "\n\n".join(sentences) if sentences[0] == "A heading" else " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


def test_chinese_sentences_need_no_space_between_them():
    assert sentence_spans("他来了。她走了。") == ((0, 4), (4, 8))


@given(st.text('aB1 .!?\n"。[]'))
def test_sentences_hold_every_visible_character_once(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() for piece in pieces)
