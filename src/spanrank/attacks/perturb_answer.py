"""PerturbAnswer: a language model rewords the answer's sentence; the answer's text survives."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from spanrank.attacks.base import AttackSettings, Skip, derive, seeded
from spanrank.attacks.rewording.reworder import Failure, Job, Style, reword
from spanrank.data.example import Answer, Edit, Example
from spanrank.data.sentences import Span, sentence_index, sentence_spans

NAME = "perturb_answer"
STYLE = Style(
    prompt="Rewrite this sentence in other words, keeping every fact: {}",
    width=1,
    question=False,
    most_words=60,
    cosines=(0.90, 0.997),  # A sentence is longer than a question, so a change moves it less.
)
NO_SENTENCE = "the answer is not inside one sentence"


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    spans = [answer_sentence(source) for source in sources]
    jobs = [
        Job(
            text=source.context[slice(*span)],
            passage=source.context,
            golds=source.gold_texts,
            rng=seeded(source, NAME, settings.seed),
            allows=partial(_suits_source, source, span),
        )
        for source, span in zip(sources, spans, strict=True)
        if span
    ]
    outcomes = iter(reword(jobs, STYLE, settings))
    for source, span in zip(sources, spans, strict=True):
        if span is None:
            yield Skip(source.id, NO_SENTENCE)
        elif isinstance(outcome := next(outcomes), Failure):
            yield Skip(source.id, outcome.reason)
        else:
            yield replace_sentence(source, span, outcome)


def answer_sentence(source: Example) -> Span | None:
    """Return the sentence that holds all of the first gold answer."""
    spans = sentence_spans(source.context)
    if not source.answers or not spans or (first := source.answers[0]).start is None:
        return None
    start, end = spans[sentence_index(spans, first.start)]
    return (start, end) if start <= first.start <= end - len(first.text) else None


def replace_sentence(source: Example, span: Span, sentence: str) -> Example:
    """Put `sentence` in place of `span`, and keep the gold answers whose text survives."""
    start, end = span
    moved = (_move(answer, source.context, span, sentence) for answer in source.answers or ())
    return derive(
        source,
        NAME,
        [Edit("reworded", "context", start, start + len(sentence))],
        context=source.context[:start] + sentence + source.context[end:],
        answers=tuple(answer for answer in moved if answer),
    )


def _suits_source(source: Example, span: Span, sentence: str) -> bool:
    assert source.answers
    return _move(source.answers[0], source.context, span, sentence) is not None


def _move(answer: Answer, context: str, span: Span, sentence: str) -> Answer | None:
    start, end = span
    if answer.start is None or answer.start + len(answer.text) <= start:
        return answer
    if answer.start >= end:
        return Answer(answer.text, answer.start + len(sentence) - (end - start))
    # A text that the sentence repeats keeps its place among the repeats.
    before, after = _places(answer.text, context[start:end]), _places(answer.text, sentence)
    if answer.start - start not in before or len(before) != len(after):
        return None
    return Answer(answer.text, start + after[before.index(answer.start - start)])


def _places(text: str, sentence: str) -> list[int]:
    return [found.start() for found in re.finditer(rf"(?<!\w){re.escape(text)}(?!\w)", sentence)]
