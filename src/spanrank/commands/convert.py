"""`spanrank convert`."""

import logging
from argparse import Namespace

from spanrank.commands.inputs import input_examples
from spanrank.data.formats.write import write_examples
from spanrank.progress import track

logger = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    count = write_examples(arguments.out, track(input_examples(arguments), "Converting", None))
    logger.info("Wrote %d questions to %s.", count, arguments.out)
