"""AddAnswerPosition: a distractor that holds the true answer's text in a false setting."""

from collections.abc import Iterator, Sequence

from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.distractors.editing import Passage
from spanrank.attacks.distractors.runner import run_recipe
from spanrank.attacks.distractors.writer import Writer
from spanrank.data.example import Example


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    return run_recipe("add_answer_position", _recipe, sources, pool, settings)


def _recipe(passage: Passage, writer: Writer) -> Passage:
    return passage.with_sentence(writer.with_true_answer(), writer.rng)
