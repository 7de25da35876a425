"""Runs one distractor attack over many sources."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice

from spanrank.attacks.base import AttackSettings, Skip, derive, seeded
from spanrank.attacks.distractors.editing import Passage
from spanrank.attacks.distractors.phrases import read_phrases
from spanrank.attacks.distractors.pool import Pool
from spanrank.attacks.distractors.question import tidy
from spanrank.attacks.distractors.skips import Unfit
from spanrank.attacks.distractors.spelling import respell
from spanrank.attacks.distractors.writer import Writer
from spanrank.attacks.parser import load_parser
from spanrank.data.example import Answer, Example
from spanrank.errors import SpanrankError

Recipe = Callable[[Passage, Writer], Passage]


def run_recipe(
    name: str,
    recipe: Recipe,
    sources: Sequence[Example],
    pool: Sequence[Example],
    settings: AttackSettings,
) -> Iterator[Example | Skip]:
    """Yield one outcome a source. `recipe` edits its passage, or raises `Unfit`."""
    parser = load_parser(settings.parser)

    @cache
    def pool_of(split: str) -> Pool:
        return Pool(parser, [example for example in pool if example.split == split])

    answers = [_distinct_answers(source) for source in sources]
    phrases = read_phrases(parser, [pair for pairs in answers for pair in pairs])
    questions = (
        tidy(respell(source.question, source.context, pool_of(source.split).words.attested))
        for source in sources
    )
    parses = parser.pipe(questions, disable=["lemmatizer"])
    for source, parse, pairs in zip(sources, parses, answers, strict=True):
        gold = list(islice(phrases, len(pairs)))
        rng = seeded(source, name, settings.seed)
        writer = Writer(source, parser, parse, gold, pool_of(source.split), rng)
        try:
            passage = recipe(Passage(source.context, source.answers or ()), writer)
        except Unfit as unfit:
            yield Skip(source.id, unfit.reason.value)
        else:
            yield derive(source, name, passage.edits, context=passage.text, answers=passage.answers)


def _distinct_answers(source: Example) -> list[tuple[Example, Answer]]:
    placed = {answer.text: answer for answer in source.answers or () if answer.start is not None}
    if not placed:
        raise SpanrankError(
            f'Example "{source.id}" has no answer in its context, so it cannot be attacked. '
            "Pass answerable examples only."
        )
    return [(source, answer) for answer in placed.values()]
