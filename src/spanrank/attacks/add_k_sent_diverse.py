"""AddKSentDiverse: K different distractors that share a fake answer."""

from collections.abc import Iterator, Sequence

from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.distractors.editing import Passage
from spanrank.attacks.distractors.runner import run_recipe
from spanrank.attacks.distractors.writer import Writer
from spanrank.data.example import Example

K = 2


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    return run_recipe("add_k_sent_diverse", _recipe, sources, pool, settings)


def _recipe(passage: Passage, writer: Writer) -> Passage:
    for sentence in writer.with_fake_answer(K):
        passage = passage.with_sentence(sentence, writer.rng)
    return passage
