"""`spanrank evaluate`."""

import json
import logging
from argparse import Namespace

from spanrank.commands.inputs import input_examples
from spanrank.data.formats.predictions import read_predictions
from spanrank.evaluation.squad import score_predictions

logger = logging.getLogger(__name__)

_ROWS = {"": "all", "HasAns_": "answerable", "NoAns_": "unanswerable"}


def main(arguments: Namespace) -> None:
    predictions = read_predictions(arguments.predictions)
    figures = score_predictions(input_examples(arguments, labelled=True), predictions)
    total, missing = figures["total"], figures["missing"]
    if missing:
        message = "%s: %d of %d questions have no prediction, and count as wrong."
        logger.warning(message, arguments.predictions, missing, total)
    if unused := len(predictions) - (total - missing):
        message = "%s: %d predictions are for no labelled question."
        logger.warning(message, arguments.predictions, unused)
    if arguments.json:
        print(json.dumps(figures, indent=2))
        return
    print(f"{'':14}{'EM':>7}{'F1':>7}{'questions':>11}")
    for prefix, name in _ROWS.items():
        if f"{prefix}total" in figures:
            em, f1, count = (figures[prefix + key] for key in ("exact", "f1", "total"))
            print(f"{name:14}{em:7.2f}{f1:7.2f}{count:11,}")
