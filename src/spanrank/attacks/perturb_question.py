"""PerturbQuestion: a language model rewords the question; the passage and answers stay."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from spanrank.attacks.base import AttackSettings, Skip, derive, seeded
from spanrank.attacks.rewording.meaning import letters
from spanrank.attacks.rewording.reworder import Failure, Job, Search, Style, reword
from spanrank.data.example import Edit, Example

NAME = "perturb_question"
STYLE = Style(
    searches=(
        Search("Write a different question with the same meaning as: {}", width=2),
        Search("Rewrite this question in other words: {}", width=3),
    ),
    question=True,
    most_words=40,
    cosines=(0.90, 0.995),
)
_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|might)\b"


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    jobs = [
        Job(
            source.question,
            seeded(source, NAME, settings.seed),
            partial(suits_answers, source),
            reframed(source),
        )
        for source in sources
    ]
    for source, outcome in zip(sources, reword(jobs, STYLE, settings), strict=True):
        if isinstance(outcome, Failure):
            yield Skip(source.id, outcome.reason)
        else:
            edit = Edit("reworded", "question", 0, len(outcome))
            yield derive(source, NAME, [edit], question=outcome)


def reframed(source: Example) -> str | None:
    """Return the question with its opening words put another way, where a frame fits."""
    question = " ".join(source.question.split())
    asks_a_year = all(re.fullmatch(r"(?:in )?\d{4}", gold) for gold in source.gold_texts)
    frames = {
        rf"When(?= {_AUXILIARY})": "In what year" if asks_a_year else "At what point",
        rf"Where(?= {_AUXILIARY})(?!.* (?:to|from|in|at|go)\b\W*$)": "In what place",
        rf"Why(?= {_AUXILIARY})": "For what reason",
        rf"How many(?! of| {_AUXILIARY})": "What number of",
    }
    for opening, frame in frames.items():
        if match := re.match(opening, question):
            return frame + question[match.end() :]
    return None


def suits_answers(source: Example, question: str) -> bool:
    """Refuse a question that gives a gold answer away, or asks for a name or year that is none."""
    before, after = (f" {' '.join(letters(text))} " for text in (source.question, question))
    golds = [f" {' '.join(letters(text))} " for text in source.gold_texts]
    if any(gold in after and gold not in before for gold in golds):
        return False
    if " called " in after and not (" called " in before or " name " in before):
        return False
    if " name " in after and not (" called " in before or " name " in before):
        asks_for_a_name = re.search(r"name of (?:the|an?|another|one) [a-z]", question) is not None
        return asks_for_a_name and all(text != text.lower() for text in source.gold_texts)
    if (" year " in after) != (" year " in before):
        return all(re.fullmatch(r" (?:in )?\d{4} ", gold) for gold in golds)
    return True
