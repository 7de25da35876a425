import pytest

from spanrank.attacks.distractors.filling import fill
from spanrank.attacks.distractors.kinds import Kind
from spanrank.attacks.distractors.lexicon import antonyms, sisters
from spanrank.attacks.distractors.phrases import read_phrases
from spanrank.attacks.distractors.pieces import render
from spanrank.attacks.distractors.question import split_question, tidy
from spanrank.attacks.distractors.skips import Reason, Unfit
from spanrank.attacks.distractors.statement import statements
from spanrank.attacks.parser import load_parser
from spanrank.data.example import Answer, Example


@pytest.fixture(scope="module")
def parser(parser_folder):
    return load_parser(parser_folder)


def phrase_of(parser, question, answer):
    example = Example(id="q", question=question, context=f"See: {answer}.", answers=())
    [phrase] = read_phrases(parser, [(example, Answer(answer, 5))])
    return phrase


def sentences(parser, question, answer):
    phrase = phrase_of(parser, question, answer)
    filled = (fill(each, phrase) for each in statements(split_question(parser(tidy(question)))))
    return [render(pieces, {}) for pieces in filled if pieces]


# The statement, with its answer in brackets.
FORMS = {
    "Who painted the ceiling?": "[Anna Berg] painted the ceiling.",
    "What did the mayor buy in 1920?": "The mayor bought [a boat] in 1920.",
    "When was the bridge built?": "The bridge was built in [1850].",
    "When did the museum open?": "The museum opened on [4 May 1901].",
    "Where did the family move?": "The family moved to [Spain].",
    "Why did the mill close?": "The mill closed because of [a flood].",
    "How did the sailors escape?": "The sailors escaped by [building a raft].",
    "What's the capital of Peru?": "The capital of Peru is [Lima].",
    "What is the tower made of?": "The tower is made of [granite].",
    "What is the northern gate called?": "The northern gate is called [the Lion Gate].",
    "In which city did the poet die?": "The poet died in [Paris].",
    "How many ships did the navy lose?": "The navy lost [twelve] ships.",
    "How many rooms are there in the palace?": "There are [40] rooms in the palace.",
    "How much did the canal cost?": "The canal cost [$4 million].",
    "How long did the siege last?": "The siege lasted [three years].",
    "How tall is the tower?": "The tower is [90 metres].",
    "The river flows into which sea?": "The river flows into [the Baltic Sea].",
    "After the fire, what did the town build?": "After the fire, the town built [a wall].",
    "What type of engines does the ferry use?": "The ferry uses [electric] engines.",
    "Whose army took the city?": "[Anna Berg]'s army took the city.",
    "Which treaty ended the war?": "The treaty that ended the war was [the Peace of Riga].",
    "What can the machine produce?": "The machine can produce [paper].",
    "Where was the fort to be built?": "The fort was to be built in [Spain].",
    "How many miles is Bergen from Oslo?": "Bergen is [200] miles from Oslo.",
    "Which king's army took the city?": "[Anna Berg]'s army took the city.",
    "What is the rock called that the river skirts?": (
        "The rock that the river skirts is called [the Lion Gate]."
    ),
    "Where did he live before the war began?": "He lived in [Spain] before the war began.",
    "When did the king rule?": "The king ruled from [1321 to 1323].",
    "Who leads the party?": "[The farmers] lead the party.",
    "Why didn't the plan work?": "The plan did not work because of [a flood].",
}


@pytest.mark.parametrize(("question", "marked"), FORMS.items())
def test_a_question_and_its_answer_become_a_statement(parser, question, marked):
    answer = marked[marked.index("[") + 1 : marked.index("]")]
    assert marked.replace("[", "").replace("]", "") in sentences(parser, question, answer)


def test_a_plural_answer_is_not_the_subject_of_a_singular_verb(parser):
    assert "Glaciers feeds the lake." not in sentences(parser, "What feeds the lake?", "glaciers")
    assert "A glacier feeds the lake." in sentences(parser, "What feeds the lake?", "a glacier")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Is the lake deep?", Reason.NO_QUESTION_WORD),
        ("", Reason.NO_QUESTION_WORD),
        ("The lake is deep. What feeds it?", Reason.FORM),
        ("Where and when did the war end?", Reason.FORM),
        ("Which is older, the mill or the bridge?", Reason.FORM),
        ("Where do herons be found?", Reason.FORM),
        ("What?", Reason.FORM),
    ],
)
def test_a_question_that_gives_no_statement_is_refused_with_a_reason(parser, question, reason):
    with pytest.raises(Unfit) as refusal:
        sentences(parser, question, "a glacier")
    assert refusal.value.reason is reason


@pytest.mark.parametrize(
    ("question", "answer", "kind"),
    [
        ("When did it fall?", "in 1453", Kind.YEAR),
        ("How many fell?", "1453", Kind.COUNT),
        ("When did it fall?", "the 15th century", Kind.PERIOD),
        ("How much is left?", "about 12%", Kind.PERCENT),
        ("Who wrote it?", "Anna Berg", Kind.PERSON),
        ("Which country won?", "Spain", Kind.PLACE),
        ("What sank?", "a fishing boat", Kind.NOUN),
    ],
)
def test_an_answer_is_typed_by_its_text_and_question(parser, question, answer, kind):
    assert phrase_of(parser, question, answer).kind is kind


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("Who lost his his hat?", "Who lost his hat?"),
        ("What keeps it's shape?", "What keeps its shape?"),
        ("What fell between 1914 to 1945?", "What fell between 1914 and 1945?"),
        ("Who had had a boat?", "Who had had a boat?"),
    ],
)
def test_a_common_slip_in_a_question_is_repaired(slip, meant):
    assert tidy(slip) == meant


def test_a_word_has_opposites_and_sisters_but_no_synonyms():
    assert antonyms("ancient", "NOUN") == []
    assert antonyms("hot", "ADJ") == ["cold"]
    assert "truck" in sisters("car")
    assert "automobile" not in sisters("car")
