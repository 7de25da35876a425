"""`spanrank attack`."""

import logging
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from spanrank.answering.readers import available_cores
from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.parser import fetch_parser
from spanrank.attacks.registry import REWORDING_ATTACKS, find_attack
from spanrank.commands.inputs import input_examples
from spanrank.data.example import Example
from spanrank.data.formats.write import write_examples
from spanrank.data.hub import fetch_model
from spanrank.errors import SpanrankError
from spanrank.progress import track
from spanrank.study.attack_sets import attackable

logger = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    examples = list(input_examples(arguments, labelled=True))
    sources = attackable(examples)
    skips = Counter({"no answer in the passage": len(examples) - len(sources)})
    rewords = arguments.method in REWORDING_ATTACKS

    def attacked(parser: Path) -> Iterator[Example]:
        fetch_parser(parser)
        settings = AttackSettings(
            seed=arguments.seed,
            parser=parser,
            rewording_model=fetch_model(arguments.rewording_model) if rewords else None,
            embedding_model=fetch_model(arguments.embedding_model) if rewords else None,
            threads=available_cores(),
        )
        outcomes = find_attack(arguments.method)(sources, sources, settings)
        for outcome in track(outcomes, arguments.method, len(sources)):
            if isinstance(outcome, Skip):
                skips[outcome.reason] += 1
            else:
                yield outcome
        for reason, count in (+skips).most_common():
            logger.info("Skipped, %s: %d", reason, count)
        if skips.total() == len(examples):
            raise SpanrankError(f"{arguments.file}: every question was skipped. Give more of them.")

    with TemporaryDirectory() as work:
        count = write_examples(arguments.out, attacked(Path(work, "parser")))
    logger.info("Wrote %d of %d questions to %s.", count, len(examples), arguments.out)
