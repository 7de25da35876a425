"""`spanrank fit`."""

import logging
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from spanrank.answering.cached_reading import read_slates
from spanrank.answering.fitting import Fitted, check_enough, fit_on_user_rows
from spanrank.answering.setup import READY_CALIBRATOR, as_fitted, belongs_to
from spanrank.calibrators.ranker import load_ranker
from spanrank.calibrators.store import is_calibrator
from spanrank.commands.inputs import input_examples
from spanrank.commands.reader_options import reader_choice
from spanrank.data.example import fingerprint
from spanrank.errors import SpanrankError

logger = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    _check_output(arguments.out)
    examples = list(input_examples(arguments, labelled=True))
    check_enough(examples, str(arguments.file))
    ready, ready_card = load_ranker(READY_CALIBRATOR)
    reader = as_fitted(reader_choice(arguments), ready_card).open()
    unanswerable = sum(not example.answers for example in examples)
    must_answer = arguments.must_answer
    if must_answer is None:
        must_answer = not (unanswerable and reader.abstain)
        if must_answer:
            cause = "Every row has an answer" if reader.abstain else "The reader cannot abstain"
            logger.info("%s, so the calibrator always answers; --may-abstain changes that.", cause)

    rereads, k = not arguments.no_reread, ready_card["settings"]["k"]
    from_ready = rereads and belongs_to(ready_card, reader.identity)
    fitted = fit_on_user_rows(
        examples,
        read_slates(reader, examples, rereads=rereads, k=k),
        start_from=ready.booster if from_ready else None,
        reader_abstains=reader.abstain,
        must_answer=must_answer,
        target_accuracy=arguments.target_accuracy,
        seed=arguments.seed,
    )
    card = {
        "reader": reader.identity,
        "settings": {
            "features": "rereads" if rereads else "single_pass",
            "k": k,
            "seed": arguments.seed,
            "started_from_ready_calibrator": from_ready,
            "target_accuracy": arguments.target_accuracy,
            **asdict(fitted.settings),
        },
        "data": {
            "file": arguments.file.name,
            "rows": len(examples),
            "unanswerable": unanswerable,
            "fingerprint": fingerprint(*examples),
        },
        "scores": {**fitted.scores, "confidence": fitted.confidence},
        "must_answer": must_answer,
        "unsure_below": fitted.unsure_below,
    }
    fitted.ranker.save(arguments.out, card)
    _print_scores(fitted, len(examples))
    _explain(fitted, arguments.target_accuracy)
    logger.info("Wrote the calibrator to %s.", arguments.out)


def _check_output(folder: Path) -> None:
    """An earlier calibrator is replaced; anything else of the user's is left alone."""
    if (
        folder.exists()
        and not is_calibrator(folder)
        and (folder.is_file() or any(folder.iterdir()))
    ):
        raise SpanrankError(f"{folder} holds other files than a calibrator's. Choose a new folder.")


def _print_scores(fitted: Fitted, rows: int) -> None:
    print(f"Cross-validated on {rows} rows, with 95% intervals:")
    print(f"{'':26}{'EM':22}{'F1':22}F1 gain")
    for name, scores in fitted.scores.items():
        cells = ["{:.1f} [{:.1f}, {:.1f}]".format(*scores[key]) for key in ("em", "f1")]
        gain = "" if name == "reader" else "{:+.1f} [{:.1f}, {:.1f}]".format(*scores["f1_gain"])
        print(f"{name:26}{cells[0]:22}{cells[1]:22}{gain}".rstrip())
    if fitted.confidence["auroc"] is not None:
        print(
            "Confidence: AUROC {auroc:.2f}, calibration error {ece:.3f}".format(**fitted.confidence)
        )


def _explain(fitted: Fitted, target: float | None) -> None:
    if fitted.ranker.head_start is None:
        logger.warning(
            "The calibrator does not beat the reader's own order here, so it keeps that order and "
            "only calibrates the score."
        )
    elif fitted.scores["calibrator"]["f1_gain"][1] <= 0:
        logger.warning("The gain's interval reaches zero: on new rows the reader may be as good.")
    if fitted.sure_share == 0:
        logger.warning("No score reaches an accuracy of %g, so every answer is unsure.", target)
    elif fitted.sure_share is not None:
        print(f"Sure at an accuracy of {target:g}: {fitted.sure_share:.0f}% of answers")
