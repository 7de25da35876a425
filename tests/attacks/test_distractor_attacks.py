import json
import os
import random
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.distractors.editing import Passage
from spanrank.attacks.distractors.skips import Reason
from spanrank.attacks.registry import DISTRACTOR_ATTACKS, find_attack
from spanrank.data.example import Answer, Example, fingerprint
from spanrank.data.example_store import save_examples
from spanrank.errors import SpanrankError

DEMO = Path(__file__).parents[2] / "demo" / "sample.json"


@pytest.fixture(scope="module")
def demo():
    return [
        Example(
            id=row["id"],
            question=row["question"],
            context=paragraph["context"],
            answers=tuple(Answer(a["text"], a["answer_start"]) for a in row["answers"]),
            title=article["title"],
            split=("train", "test")[number % 2],
        )
        for number, article in enumerate(json.loads(DEMO.read_text(encoding="utf-8"))["data"])
        for paragraph in article["paragraphs"]
        for row in paragraph["qas"]
        if row["answers"]
    ]


@pytest.fixture(scope="module")
def run(parser_folder):
    def run(name, sources, pool, seed=0):
        return list(
            find_attack(name)(sources, pool, AttackSettings(seed=seed, parser=parser_folder))
        )

    return run


@pytest.fixture(scope="module")
def outcomes(run, demo):
    return {name: run(name, demo, demo) for name in DISTRACTOR_ATTACKS}


@pytest.fixture(scope="module")
def made(demo, outcomes):
    """Each attack's (source, attacked example) pairs."""
    return {
        name: [pair for pair in zip(demo, found, strict=True) if isinstance(pair[1], Example)]
        for name, found in outcomes.items()
    }


def inserted(example):
    return [example.context[e.start : e.end] for e in example.edits if e.kind == "inserted"]


def example(question, context, answer, **fields):
    answers = (Answer(answer, context.index(answer)),)
    return Example(id=question, question=question, context=context, answers=answers, **fields)


@pytest.mark.parametrize("name", DISTRACTOR_ATTACKS)
def test_enough_sources_are_attacked_and_the_rest_have_a_reason(name, demo, outcomes, made):
    assert [outcome.source_id for outcome in outcomes[name]] == [source.id for source in demo]
    assert len(made[name]) > (0.2 if name == "invalidate_answer" else 0.8) * len(demo)
    assert {o.reason for o in outcomes[name] if isinstance(o, Skip)} <= set(Reason)


def test_ids_are_unique_across_attacks_and_sources(demo, made):
    ids = [e.id for e in demo] + [new.id for pairs in made.values() for _, new in pairs]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize("name", DISTRACTOR_ATTACKS[:3])
def test_gold_offsets_hold_and_only_the_recorded_sentences_are_new(name, made):
    for source, new in made[name]:
        assert [new.context[a.start :][: len(a.text)] for a in new.answers] == source.gold_texts
        assert not any(e.start <= a.start < e.end for e in new.edits for a in new.answers)
        remainder = new.context
        for edit in reversed(new.edits):
            remainder = remainder[: edit.start] + remainder[edit.end :]
        assert remainder.split() == source.context.split()


@pytest.mark.parametrize("name", DISTRACTOR_ATTACKS)
def test_a_distractor_lacks_a_word_of_the_question_and_holds_gold_only_by_design(name, made):
    for source, new in made[name]:
        for sentence in map(str.lower, inserted(new)):
            asked = set(re.findall(r"\w+", source.question.lower())[1:])
            assert asked - set(re.findall(r"\w+", sentence))
            gold = "|".join(rf"(?<!\w){re.escape(t.lower())}(?!\w)" for t in source.gold_texts)
            assert bool(re.search(gold, sentence)) == (name == "add_answer_position")


def test_two_different_distractors_share_the_one_fake_answer(run):
    source = example("When did the first northern line open?", "It ran in 1901.", "1901")
    pool = [example("When did it sink?", f"It sank in {y}.", y, title=y) for y in ("1777", "1888")]
    for seed in range(5):
        first, second = inserted(*run("add_k_sent_diverse", [source], pool, seed))
        assert first != second
        assert re.findall(r"\d+", first) == re.findall(r"\d+", second) != []


def test_invalidating_leaves_no_answer_and_no_gold_text(made):
    for source, new in made["invalidate_answer"]:
        assert new.answers == ()
        assert not any(text in new.context for text in source.gold_texts)
        assert {edit.kind for edit in new.edits} == {"deleted", "inserted"}


def test_invalidating_skips_a_passage_that_still_names_the_person(run, demo):
    context = "Anna Berg built the first mill. Berg ran it for years."
    source = example("Who built the first mill?", context, "Anna Berg", split="train")
    assert run("invalidate_answer", [source], demo) == [Skip(source.id, Reason.GOLD_REMAINS)]


@pytest.mark.parametrize(
    ("question", "answer", "harmless", "telling", "reason"),
    [
        (
            "What is one way to heat the old mill?",
            "burning peat",
            "It is red.",
            "The mill has stoves.",
            Reason.EVIDENCE_REMAINS,
        ),
        (
            "When did the first mill open?",
            "1820",
            "The first mill opened late.",
            "The first mill opened by 1850.",
            Reason.EVIDENCE_REMAINS,
        ),
        (
            "What does the first mill grind?",
            "winter barley",
            "It is red.",
            "It is full of barley.",
            Reason.GOLD_REMAINS,
        ),
    ],
)
def test_invalidating_skips_a_passage_whose_rest_may_answer(
    run, demo, question, answer, harmless, telling, reason
):
    sources = [
        example(question, f"They say {answer}. {rest}", answer, split="train")
        for rest in (harmless, telling)
    ]
    kept, skipped = run("invalidate_answer", sources, demo)
    assert isinstance(kept, Example)
    assert skipped == Skip(question, reason)


@pytest.mark.parametrize("name", DISTRACTOR_ATTACKS)
def test_the_other_split_feeds_nothing(name, run, demo, outcomes):
    train = [e for e in demo if e.split == "train"]
    expected = [o for o, e in zip(outcomes[name], demo, strict=True) if e.split == "train"]
    assert run(name, train, train) == expected


def test_the_sources_own_article_gives_no_fake_answer(run):
    source = example("When did it rain in Oslo?", "It rained in 1901.", "1901", title="A")
    other = example("When did it snow?", "It snowed in Bergen in 1777.", "1777", title="B")
    [new] = run("add_sent_diverse", [source], [other])
    assert re.fullmatch(
        r"(It rained in (?!Oslo)\w+ in 1777|In 1777, it rained in \w+)\.", *inserted(new)
    )
    own = [replace(other, title="A")]
    assert run("add_sent_diverse", [source], own) == [Skip(source.id, Reason.NO_FAKE_ANSWER)]


@pytest.mark.parametrize(
    ("question", "pattern"),
    [
        ("When did Harold II die?", r"(?!Harold II )[A-Z][a-z]+ [IVX]+ died"),
        ("When did Saudi Arabia protest?", r"(^|, )(?!Saudi|Arabia)[A-Z][a-z]+ protested"),
        ("When did the IPCC meet?", r"he (?!IPCC)[A-Z]+ met"),
    ],
)
def test_a_name_is_replaced_by_one_of_its_form(run, question, pattern):
    source = example(question, "That was in 1066.", "1066", title="A")
    [new] = run("add_answer_position", [source], [source])
    assert re.search(pattern, *inserted(new))


def test_the_seed_decides_the_output_and_order_and_batch_do_not(run, demo, outcomes):
    name = "add_k_sent_diverse"
    assert run(name, demo[::-3], demo[::-1]) == outcomes[name][::-3]
    assert run(name, demo[:20], demo, seed=1) != outcomes[name][:20]


def test_another_process_makes_the_same_output(demo, outcomes, parser_folder, tmp_path):
    save_examples(tmp_path / "demo.parquet", demo, {})
    script = f"""
from pathlib import Path
from spanrank.attacks.add_k_sent_diverse import attack
from spanrank.attacks.base import AttackSettings
from spanrank.data.example import fingerprint
from spanrank.data.example_store import load_examples
demo = load_examples({str(tmp_path / "demo.parquet")!r})
print(fingerprint(*attack(demo, demo, AttackSettings(seed=0, parser=Path({str(parser_folder)!r})))))
"""
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == fingerprint(*outcomes["add_k_sent_diverse"])


def test_an_unanswerable_source_is_an_error_that_names_it(run, demo):
    with pytest.raises(SpanrankError, match=demo[0].id):
        run("add_sent_diverse", [replace(demo[0], answers=())], demo)


def test_any_string_of_words_gives_an_example_or_a_skip(run, demo):
    words = "what which who how many when whose did is was the of to not , ' ? mill Oslo 3 built do"
    rng = random.Random(0)

    def salad():
        return " ".join(rng.choices(words.split(), k=rng.randint(1, 7)))

    pairs = [(salad(), salad()) for _ in range(500)]
    sources = [example(q, f"{a} It is old.", a, split="train") for q, a in pairs]
    for name in ("add_sent_diverse", "add_answer_position"):
        assert len(run(name, sources, demo[:10])) == len(sources)


@st.composite
def passages(draw):
    parts = st.sampled_from(["Ab cd. ", "Éf gh!  ", "Dr. Ij ", "kl.\n\n", " ", "Mn"])
    text = "".join(draw(st.lists(parts, min_size=1, max_size=8))) + "z"
    starts = draw(st.lists(st.integers(0, len(text) - 1), min_size=1, max_size=3))
    spans = [(start, draw(st.integers(start + 1, len(text)))) for start in starts]
    return Passage(text, tuple(Answer(text[start:end], start) for start, end in spans))


@given(passages(), st.integers(0, 99))
def test_offsets_hold_after_every_insertion(passage, seed):
    rng = random.Random(seed)
    added = ["One. Two.", "Three.", "Four."]
    for count, sentence in enumerate(added, 1):
        passage = passage.with_sentence(sentence, rng)
        assert all(passage.text.startswith(a.text, a.start) for a in passage.answers)
        assert {passage.text[e.start : e.end] for e in passage.edits} == set(added[:count])


def test_a_sentence_goes_to_any_boundary_outside_a_gold_span():
    passage = Passage("Aa. Bb. Cc.", (Answer("Bb. Cc", 4),))
    texts = {passage.with_sentence("Xx.", random.Random(seed)).text for seed in range(30)}
    assert texts == {"Xx. Aa. Bb. Cc.", "Aa. Xx. Bb. Cc.", "Aa. Bb. Cc. Xx."}


def test_deleting_removes_every_sentence_that_a_gold_span_touches():
    remainder = Passage("Aa. Bb. Cc. Dd.", (Answer("b. C", 5),)).without_answers()
    assert remainder.text == "Aa. Dd."
    assert [(edit.kind, edit.start, edit.end) for edit in remainder.edits] == [("deleted", 4, 4)]
