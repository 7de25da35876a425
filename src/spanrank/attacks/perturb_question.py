"""PerturbQuestion: a language model rewords the question; the passage and answers stay."""

from collections.abc import Iterator, Sequence
from functools import partial

from spanrank.attacks.base import AttackSettings, Skip, derive, seeded
from spanrank.attacks.rewording.changes import letters
from spanrank.attacks.rewording.reworder import Failure, Job, Style, reword
from spanrank.data.example import Edit, Example

NAME = "perturb_question"
STYLE = Style(
    prompt="Write a different question with the same meaning as: {}",
    width=2,
    question=True,
    most_words=40,
    cosines=(0.90, 0.995),
)


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    jobs = [
        Job(
            text=source.question,
            passage=source.context,
            golds=source.gold_texts,
            rng=seeded(source, NAME, settings.seed),
            allows=partial(suits_answers, source),
        )
        for source in sources
    ]
    for source, outcome in zip(sources, reword(jobs, STYLE, settings), strict=True):
        if isinstance(outcome, Failure):
            yield Skip(source.id, outcome.reason)
        else:
            edit = Edit("reworded", "question", 0, len(outcome))
            yield derive(source, NAME, [edit], question=outcome)


def suits_answers(source: Example, question: str) -> bool:
    """Refuse a question that gives a gold answer away."""
    before, after = (f" {' '.join(letters(text))} " for text in (source.question, question))
    golds = (f" {' '.join(letters(text))} " for text in source.gold_texts)
    return not any(gold in after and gold not in before for gold in golds)
