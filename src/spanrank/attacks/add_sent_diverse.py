"""AddSentDiverse: one distractor with a fake answer, at a random sentence boundary."""

from collections.abc import Iterator, Sequence

from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.distractors.editing import Passage
from spanrank.attacks.distractors.runner import run_recipe
from spanrank.attacks.distractors.writer import Writer
from spanrank.data.example import Example


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    return run_recipe("add_sent_diverse", _recipe, sources, pool, settings)


def _recipe(passage: Passage, writer: Writer) -> Passage:
    [sentence] = writer.with_fake_answer(1)
    return passage.with_sentence(sentence, writer.rng)
