import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanrank.attacks.parser import load_parser
from spanrank.attacks.perturb_answer import answer_sentence, replace_sentence
from spanrank.attacks.perturb_question import reframed, suits_answers
from spanrank.attacks.rewording.meaning import find_fault
from spanrank.attacks.rewording.merging import with_swaps
from spanrank.data.example import Answer, Edit, Example


@pytest.fixture(scope="module")
def fault(parser_folder):
    parse = load_parser(parser_folder)
    return lambda old, new: find_fault(parse(old), parse(new), question=old.endswith("?"))


def example(question, context, *answers):
    golds = tuple(Answer(text, context.index(text)) for text in answers)
    return Example(id="q", question=question, context=context, answers=golds)


@pytest.mark.parametrize(
    ("original", "rewording"),
    [
        ("When was the mill founded?", "In what year was the mill established?"),
        ("What type of boat did she build?", "Which kind of boat did she construct?"),
        ("When was the island invaded by Harold?", "When did Harold invade the island?"),
        ("What is the main port of Veland?", "What is the name of the principal port of Veland?"),
        ("The ferry stopped because of the ice.", "The ferry stopped due to the ice."),
    ],
)
def test_a_faithful_rewording_passes(fault, original, rewording):
    assert fault(original, rewording) is None


@pytest.mark.parametrize(
    ("original", "rewording"),
    [
        ("Which town did not join the league?", "What town did join the league?"),
        ("Who built the mill?", "When was the mill built?"),
        ("Who built the oldest mill?", "Who constructed the mill?"),
        ("Who built the mill?", "Who constructed the stone mill?"),
        ("When did Harold defeat Mara?", "When did Mara defeat Harold?"),
        ("When did Harold defeat Mara?", "When was Harold defeated by Mara?"),
        ("Who is the main owner of the mill?", "Who was the chief owner of the mill?"),
        ("In what battle was the fleet sunk?", "Which battle was the fleet sunk?"),
        ("The mill was formerly known as what?", "The mill was previously known as which?"),
        ("What was the occupation of Mara Lind?", "What was the job Mara Lind?"),
        ("What type of rot does salt prevent?", "What kind of rot is salt prevent?"),
        ("Who runs the Harbour Company?", "Who runs the Harbour Firm?"),
        ("The mill opened before the war.", "The mill opened after the war."),
        ("The guild took advantage of the law.", "The guild took benefit of the law."),
    ],
)
def test_a_change_of_meaning_or_a_slip_of_grammar_is_refused(fault, original, rewording):
    assert fault(original, rewording) is not None


@given(st.integers(2, 9999), st.integers(2, 9999))
def test_a_rewording_passes_only_with_the_same_number(fault, old, new):
    found = fault(f"The guild built {old} boats.", f"The guild constructed {new} boats.")
    assert (found is None) == (old == new)


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["", ",", " -"])), min_size=5, max_size=5))
def test_case_and_punctuation_alone_are_no_rewording(fault, changes):
    words = ["Who", "built", "the", "old", "mill"]
    changed = (
        (word.upper() if shout else word) + mark
        for word, (shout, mark) in zip(words, changes, strict=True)
    )
    assert fault("Who built the old mill?", " ".join(changed) + "?") == "same words"


def test_a_question_may_not_give_its_answer_away():
    source = example("What did the guild build?", "It built a site.", "site")
    assert suits_answers(source, "What did the guild construct?")
    assert not suits_answers(source, "What site did the guild construct?")


@pytest.mark.parametrize(("answer", "suits"), [("1802", True), ("3 May 1802", False)])
def test_when_becomes_what_year_only_for_a_year(answer, suits):
    source = example("When did it open?", "It opened on 3 May 1802.", answer)
    assert suits_answers(source, "In what year did it open?") is suits


def test_swaps_at_different_places_are_merged_and_clashing_ones_are_not():
    others = [
        "A firm built big boats.",
        "A company built large boats.",
        "A company made big boats.",
    ]
    merged = with_swaps("A company built big boats.", others[0], others)
    assert merged == "A firm built large boats."


WORDS = st.lists(st.sampled_from(["ice", "nice", "mill", "Åsa", "7", "(a+b)"]), max_size=6)


@given(st.lists(WORDS, min_size=1, max_size=4), WORDS, st.data())
def test_offsets_hold_whatever_replaces_the_sentence(sentences, new_words, data):
    context = " ".join(" ".join(["Then", *words, "ended."]) for words in sentences)
    spans = st.tuples(st.integers(0, len(context) - 1), st.integers(1, 12))
    golds = [Answer(context[i : i + n], i) for i, n in data.draw(st.lists(spans, max_size=4))]
    first = Answer("ended", data.draw(st.sampled_from([context.find("ended"), len(context) - 6])))
    source = Example(id="q", question="What?", context=context, answers=(first, *golds))
    sentence = " ".join(["So", *new_words, "ended."])
    start, end = answer_sentence(source)

    result = replace_sentence(source, (start, end), sentence)

    assert result.context == context[:start] + sentence + context[end:]
    assert result.edits == (Edit("reworded", "context", start, start + len(sentence)),)
    assert result.answers[0] == Answer("ended", start + len(sentence) - 6)
    outside = [g.text for g in golds if g.start >= end or g.start + len(g.text) <= start]
    assert set(outside) <= set(result.gold_texts)
    for answer in result.answers:
        assert result.context[answer.start :].startswith(answer.text)


def test_a_repeated_answer_keeps_its_place_and_a_reworded_gold_is_dropped():
    golds = (Answer("Mara", 16), Answer("big Mara", 12))
    source = Example(id="q", question="Who?", context="Mara is not big Mara.", answers=golds)
    result = replace_sentence(source, (0, 21), "Mara is not large Mara.")
    assert result.answers == (Answer("Mara", 18),)


@pytest.mark.parametrize(
    ("question", "gold", "expected"),
    [
        ("When did it sink?", "1940", "In what year did it sink?"),
        ("When did it sink?", "at dawn", "At what point did it sink?"),
        ("How many ships sank?", "two", "What number of ships sank?"),
        ("Where did the crew come from?", "Leith", None),
        ("When it sank, who was aboard?", "Ann", None),
    ],
)
def test_a_question_is_reframed_only_where_the_frame_fits(question, gold, expected):
    source = Example(id="q", question=question, context=gold, answers=(Answer(gold, 0),))
    assert reframed(source) == expected
