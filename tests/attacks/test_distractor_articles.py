import pytest

from spanrank.attacks.distractors.articles import with_articles
from spanrank.attacks.distractors.usage import Usage
from spanrank.attacks.parser import load_parser


@pytest.fixture(scope="module")
def mend(parser_folder):
    parser = load_parser(parser_folder)
    return lambda text, passage="": with_articles(parser(text), Usage([passage]), Usage([passage]))


@pytest.mark.parametrize(
    ("draft", "mended"),
    [
        ("The mayor bought castle in 1920.", "The mayor bought the castle in 1920."),
        ("The mill stood on highest hills.", "The mill stood on the highest hills."),
        ("The town grew in 1950s.", "The town grew in the 1950s."),
        ("The mayor bought a old boat.", "The mayor bought an old boat."),
    ],
)
def test_a_missing_or_wrong_article_is_mended(mend, draft, mended):
    assert mend(draft) == mended


@pytest.mark.parametrize(
    "sentence",
    [
        "The mill needs water.",
        "The town has six mills in total.",
        "She served as president.",
        "A barge is a type of boat.",
        "The ferry sailed to Oslo.",
    ],
)
def test_a_noun_that_stands_bare_is_left_alone(mend, sentence):
    assert mend(sentence) == sentence


def test_a_name_takes_the_article_that_its_passage_gives_it(mend):
    draft = "The ferry sails on Danube."
    assert mend(draft, "Boats use the Danube.") == "The ferry sails on the Danube."
    assert mend(draft, "She lives in Danube.") == draft


def test_usage_counts_a_noun_only_where_it_ends_its_phrase():
    usage = Usage(["The old steam engine is full of steam. It runs on steam and has an engine."])
    assert (usage.bare_share("steam"), usage.bare_share("engine")) == (1, 0)
    assert usage.bare_share("engine", least=3) is None
