from dataclasses import replace

import pytest
import torch
from transformers import AutoTokenizer, BartConfig, BartForConditionalGeneration

from spanrank.attacks import perturb_answer, perturb_question
from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.rewording import generator
from spanrank.attacks.rewording.changes import letters
from spanrank.attacks.rewording.models import Int8Linear
from spanrank.attacks.rewording.reworder import NO_DRAFT, NOTHING_TO_CHANGE, SOURCE_SLIP, TOO_LONG
from spanrank.data.example import Answer, Edit, Example
from spanrank.data.hub import fetch_model
from spanrank.errors import SpanrankError

CONTEXT = (
    "The mill was founded in 1802. The company purchased a big boat from Mara Lind. "
    "The main aim of the guild was safety. Many inhabitants of the region began to grow flax."
)


def ask(question, answer):
    golds = (Answer(answer, CONTEXT.index(answer)),)
    return Example(id=answer, question=question, context=CONTEXT, answers=golds)


SOURCES = [
    ask("When was the mill founded?", "1802"),
    ask("Who did the company purchase a big boat from?", "Mara Lind"),
    ask("What was the main aim of the guild?", "safety"),
    ask("What did the inhabitants of the region begin to grow?", "flax"),
]


@pytest.fixture(scope="module")
def settings(parser_folder):
    return AttackSettings(
        seed=0,
        parser=parser_folder,
        rewording_model=fetch_model("google/flan-t5-small"),
        embedding_model=fetch_model("sentence-transformers/all-MiniLM-L6-v2"),
    )


def made(outcomes):
    assert [outcome.source_id for outcome in outcomes] == [source.id for source in SOURCES]
    pairs = [pair for pair in zip(SOURCES, outcomes, strict=True) if isinstance(pair[1], Example)]
    assert len(pairs) >= 2
    return pairs


def test_questions_are_reworded_alike_on_any_number_of_threads(settings, monkeypatch):
    monkeypatch.setitem(generator._TEXTS_A_BATCH, "cpu", 2)
    outcomes = list(perturb_question.attack(SOURCES, [], settings))
    assert list(perturb_question.attack(SOURCES, [], replace(settings, threads=2))) == outcomes
    for source, result in made(outcomes):
        assert letters(result.question) != letters(source.question)
        assert (result.context, result.answers) == (source.context, source.answers)
        assert result.edits == (Edit("reworded", "question", 0, len(result.question)),)


def test_only_the_answers_sentence_is_reworded_and_the_answer_survives(settings):
    for source, result in made(list(perturb_answer.attack(SOURCES, [], settings))):
        (edit,), (answer,) = result.edits, result.answers
        start, end = perturb_answer.answer_sentence(source)
        assert letters(result.context) != letters(CONTEXT)
        assert result.context[: edit.start] == CONTEXT[:start]
        assert result.context[edit.end :] == CONTEXT[end:]
        assert result.context[answer.start : edit.end].startswith(source.answers[0].text)


def test_with_an_untrained_model_of_another_family_only_the_last_resort_is_left(settings, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(settings.rewording_model)
    torch.manual_seed(0)
    config = BartConfig(
        vocab_size=len(tokenizer), d_model=16, encoder_layers=1, decoder_layers=1, pad_token_id=0
    )
    BartForConditionalGeneration(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    sources = [SOURCES[0], ask("How was the main boat lost?", "boat")]
    reframed, skipped = perturb_question.attack(
        sources, [], replace(settings, rewording_model=tmp_path)
    )
    assert reframed.question in ("In what year was the mill founded?", "The mill was founded when?")
    assert skipped == Skip("boat", NO_DRAFT)


def test_what_cannot_be_reworded_is_skipped_with_its_reason(settings):
    endless = ask("Which " + "old " * 50 + "mill?", "mill")
    assert list(perturb_question.attack([endless], [], settings)) == [Skip("mill", TOO_LONG)]
    others = [
        ask("Who purchsed the boat?", "company"),
        ask("How big is it?", "big"),
        ask(" ", "mill"),
    ]
    reasons = [skip.reason for skip in perturb_question.attack(others, [], settings)]
    assert reasons == [SOURCE_SLIP, NOTHING_TO_CHANGE, SOURCE_SLIP]
    astride = ask("When?", "1802. The")
    assert list(perturb_answer.attack([astride], [], settings)) == [
        Skip("1802. The", perturb_answer.NO_SENTENCE)
    ]


def test_a_model_of_the_wrong_kind_is_named_in_the_error(settings):
    wrong = replace(settings, rewording_model=settings.embedding_model)
    with pytest.raises(SpanrankError, match="cannot serve as rewording_model"):
        list(perturb_question.attack(SOURCES, [], wrong))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_int8_stays_close_beside_a_row_with_huge_values():
    torch.manual_seed(0)
    linear, rows = torch.nn.Linear(64, 8), torch.randn(2, 64) * torch.tensor([[1.0], [1e4]])
    with torch.inference_mode():
        torch.testing.assert_close(Int8Linear(linear)(rows)[0], linear(rows)[0], atol=0.05, rtol=0)
