import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanrank.attacks.parser import load_parser
from spanrank.attacks.perturb_answer import answer_sentence, replace_sentence
from spanrank.attacks.perturb_question import suits_answers
from spanrank.attacks.rewording.asking import frame_swaps
from spanrank.attacks.rewording.changes import Rewording, Swap, read, write
from spanrank.attacks.rewording.contexts import CONTEXTS
from spanrank.attacks.rewording.recasting import recasts
from spanrank.attacks.rewording.slips import has_slip
from spanrank.attacks.rewording.synonyms import ENTRIES
from spanrank.attacks.rewording.wording import synonym_swaps
from spanrank.data.example import Answer, Edit, Example


@pytest.fixture(scope="module")
def parse(parser_folder):
    return load_parser(parser_folder)


@pytest.fixture(scope="module")
def accepted(parse):
    """The text that a draft gives once it has passed the filter, or None."""

    def check(original, draft, gold="1802"):
        doc = parse(original)
        swaps = synonym_swaps(doc) + (frame_swaps(doc, [gold]) if original.endswith("?") else [])
        rewording = read(doc, draft, recasts(doc), swaps)
        return rewording and write(doc, rewording)

    return check


@pytest.mark.parametrize(
    ("original", "rewording"),
    [
        ("When was the mill founded?", "In what year was the mill established?"),
        ("What type of boat did she buy?", "Which kind of boat did she purchase?"),
        ("What is the main port of Veland?", "What is the principal port of Veland?"),
        ("How many ships sank in the storm?", "What number of vessels sank in the storm?"),
        ("The ferry stopped because of the ice.", "The ferry stopped due to the ice."),
        ("The toll rose by 5 pence.", "The toll increased by 5 pence."),
        ("They raised an additional tax.", "They raised a further tax."),
        ("In 1802, the guild built a mill.", "The guild built a mill in 1802."),
        ("Who built the mill in 1802?", "In 1802, who built the mill?"),
        ("Who built the old mill?", "By whom was the old mill built?"),
        ("The guild built what?", "What did the guild build?"),
        ("What did the guild build?", "The guild built what?"),
        ("What did the guild build?", "What was it that the guild built?"),
        ("What guild did the miller belong to?", "To what guild did the miller belong?"),
        ("What is the name of the ship that sank?", "What ship sank?"),
        ("What is the depth of the lake?", "The depth of the lake is what?"),
        ("Who was Harold's father?", "Who was the father of Harold?"),
        ("The mill was built by Mara Lind.", "Mara Lind built the mill."),
        ("Oslo is the largest port.", "The biggest port is Oslo."),
        ("However, the mill burned down.", "The mill, however, burned down."),
        ("The mill, built in 1802, burned down.", "Built in 1802, the mill burned down."),
        ("Although the mill burned, trade grew.", "Trade grew, although the mill burned."),
    ],
)
def test_a_faithful_rewording_passes(accepted, original, rewording):
    assert accepted(original, rewording) == rewording


@pytest.mark.parametrize(
    ("original", "rewording"),
    [
        ("Which town did not join the league?", "What town did join the league?"),
        ("Who built the mill?", "When was the mill built?"),
        ("Who bought the oldest mill?", "Who purchased the mill?"),
        ("When did Harold defeat Mara?", "When did Mara defeat Harold?"),
        ("Who is the main owner of the mill?", "Who was the principal owner of the mill?"),
        ("In what battle was the fleet sunk?", "Which battle was the fleet sunk?"),
        ("What year was the mill built in?", "In what year was the mill built in?"),
        ("Where did the crew come from?", "In what place did the crew come from?"),
        ("Who runs the Harbour Company?", "Who runs the Harbour Firm?"),
        ("The mill opened before the war.", "The mill opened after the war."),
        (
            "In 1802, who said that the mill had burned?",
            "Who said that the mill had burned in 1802?",
        ),
    ],
)
def test_a_change_of_meaning_or_a_slip_of_grammar_is_refused(accepted, original, rewording):
    assert accepted(original, rewording) is None


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The guild took advantage of the law.", "advantage"),
        ("The cost is given in big O notation.", "big"),
        ("The law allows for a second mill.", "allows"),
        ("The millers believe in ghosts.", "believe"),
        ("The drought increased the flour's weight.", "increased"),
        ("She taught at a primary school.", "primary"),
        ("The case went before the court.", "before"),
        ("The mill decayed over five years.", "over"),
        ("The guild called for a vote.", "called"),
        ('The sign read "a big boat" in red.', "big"),
        ("The flood was due to the rain.", "due"),
    ],
)
def test_a_word_has_no_synonym_in_a_context_that_fixes_it(parse, text, word):
    doc = parse(text)
    assert word not in [doc[swap.start].text for swap in synonym_swaps(doc)]


def test_every_context_of_the_table_is_defined_and_used():
    assert {entry.context for entries in ENTRIES.values() for entry in entries} == set(CONTEXTS)


@given(st.integers(2, 9999), st.integers(2, 9999))
def test_a_rewording_passes_only_with_the_same_number(accepted, old, new):
    found = accepted(f"The guild bought {old} boats.", f"The guild purchased {new} boats.")
    assert (found is not None) == (old == new)


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["", ",", " -"])), min_size=5, max_size=5))
def test_case_and_punctuation_alone_are_no_rewording(accepted, changes):
    words = ["Who", "built", "the", "old", "mill"]
    changed = (
        (word.upper() if shout else word) + mark
        for word, (shout, mark) in zip(words, changes, strict=True)
    )
    assert accepted("Who built the old mill?", " ".join(changed) + "?") is None


def test_what_a_tokenizer_loses_is_restored(accepted):
    found = accepted("Åsa bought 3–4 boats, twice.", "sa purchased 34 boats twice")
    assert found == "Åsa purchased 3–4 boats, twice."


@pytest.mark.parametrize(("gold", "suits"), [("1802", True), ("3 May 1802", False)])
def test_when_becomes_what_year_only_for_a_year(accepted, gold, suits):
    assert bool(accepted("When did it open?", "In what year did it open?", gold)) is suits


def test_a_question_may_not_give_its_answer_away():
    context = "It built a site."
    source = Example(id="q", question="What is it?", context=context, answers=(Answer("site", 11),))
    assert suits_answers(source, "What did the guild construct?")
    assert not suits_answers(source, "What site did the guild construct?")


def test_swaps_at_different_places_are_merged_and_clashing_ones_are_not(parse):
    swaps = [Swap(1, 2, "firm"), Swap(1, 2, "guild"), Swap(3, 4, "large")]
    merged = Rewording().plus(swaps)
    assert write(parse("A company built big boats."), merged) == "A firm built large boats."


@pytest.mark.parametrize(
    ("text", "slips"),
    [
        ("When did the Velanders build the weir?", False),
        ("How many boats does the guild own?", False),
        ("When did the Velandres build the weir?", True),
        ("What is the strenght of the weir?", True),
        ("When did the guild built the weir?", True),
        ("When did the guild lose it's weir?", True),
        ("Who built the the weir?", True),
        ("In what town is the weir in?", True),
        ("Who repaired weir in 1802?", True),
        ("The weir (a low dam burst.", True),
        ("The weir burst.[citation needed]", True),
        ("The weir burst in 1802.", False),
    ],
)
def test_a_slip_in_the_source_is_seen(parse, text, slips):
    passage = "The Velanders built a weir. The guild owns the weir and six boats."
    assert has_slip(parse(text), passage, question=text.endswith("?")) is slips


_SOUP = "What Who When is was did the name of that by in 1802 , built mill Mara 's However called"


@given(st.lists(st.sampled_from(_SOUP.split()), min_size=1, max_size=10), st.sampled_from(".?"))
def test_no_change_loses_or_repeats_a_name_whatever_the_text(parse, words, mark):
    doc = parse(" ".join(words) + mark)
    has_slip(doc, "", question=mark == "?")
    swaps = synonym_swaps(doc) + frame_swaps(doc, ["Mara"])
    for order in (None, *recasts(doc)):
        written = write(doc, Rewording(order).plus(swaps))
        assert written.lower().count("mara") == words.count("Mara")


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
