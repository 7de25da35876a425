import pytest

from spanrank.attacks.distractors.grammar import is_well_formed
from spanrank.attacks.distractors.spelling import is_misspelt, respell
from spanrank.attacks.parser import load_parser


@pytest.fixture(scope="module")
def parser(parser_folder):
    return load_parser(parser_folder)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("The walls was built in 1850.", "The walls were built in 1850."),
        ("The tower are made of granite.", "The tower is made of granite."),
        ("The mayor bought a bridges.", "The mayor bought a bridge."),
        ("The mayor bought castle in 1920.", "The mayor bought a castle in 1920."),
        ("The poet is a baker is Anna Berg.", "The poet who is a baker is Anna Berg."),
        ("British lost the town.", "The British lost the town."),
        ("The ferry sailed to Oslo from.", "The ferry sailed to Oslo."),
    ],
)
def test_the_grammar_check_tells_a_fault_from_its_repair(parser, wrong, right):
    assert not is_well_formed(parser(wrong))
    assert is_well_formed(parser(right))


def test_a_slip_is_corrected_from_the_passage():
    assert respell("Who built the brigde?", "The bridge is old.") == "Who built the bridge?"
    assert respell("Who built the fridge?", "The bridge is old.") == "Who built the fridge?"


def test_an_unknown_word_is_misspelt_unless_a_passage_has_it(parser):
    question = parser("Who built the brigde?")
    assert is_misspelt(question, "It is old.", set())
    assert not is_misspelt(question, "The brigde is old.", set())
    assert not is_misspelt(question, "It is old.", {"brigde"})
