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
        ("The clubs are ran by students.", "The clubs are run by students."),
        ("A voter would chose a party.", "A voter would choose a party."),
        ("Wool is an examine of cloth.", "Wool is an example of cloth."),
        ("It shows the history of the history of art.", "It shows the history of art."),
        ("It leaks when the system less tight.", "It leaks when the system is less tight."),
        ("The ferry sailed to Oslo from.", "The ferry sailed to Oslo."),
    ],
)
def test_the_grammar_check_tells_a_fault_from_its_repair(parser, wrong, right):
    assert not is_well_formed(parser(wrong))
    assert is_well_formed(parser(right))


def test_a_slip_is_corrected_from_the_passage():
    assert respell("Who built the brigde?", "The bridge is old.") == "Who built the bridge?"
    assert respell("Who built the fridge?", "The bridge is old.") == "Who built the fridge?"


def test_a_misspelt_name_is_corrected_but_a_related_name_is_not():
    assert respell("Who built Bregen?", "It is in Bergen.") == "Who built Bergen?"
    assert respell("Who ruled Prussia?", "The Prussian king.") == "Who ruled Prussia?"


def test_a_slip_is_corrected_from_other_passages_when_its_own_has_no_such_word():
    assert respell("Who built the brigde?", "It is old.", {"bridge"}) == "Who built the bridge?"


def test_a_real_word_is_a_slip_only_if_many_passages_all_lack_it():
    many = {f"word{number}" for number in range(3000)}
    question, passage = "Who built the whit tower?", "It is white."
    assert respell(question, passage, many) == "Who built the white tower?"
    assert respell(question, passage, many | {"whit"}) == question
    assert respell(question, passage, {"tower"}) == question


def test_a_new_nationality_needs_a_noun_after_it(parser):
    assert not is_well_formed(parser("The miners found gold near Canadian."), {"Canadian"})
    assert is_well_formed(parser("The miners found gold near Canadian towns."), {"Canadian"})


def test_an_unknown_word_is_misspelt_unless_a_passage_has_it(parser):
    question = parser("Who built the brigde?")
    assert is_misspelt(question, "It is old.", set())
    assert not is_misspelt(question, "The brigde is old.", set())
    assert not is_misspelt(question, "It is old.", {"brigde"})
