"""The command line. Data goes to stdout, and messages to stderr."""

import logging
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from spanrank.commands.parser import build_parser
from spanrank.errors import SpanrankError

logger = logging.getLogger("spanrank")


def main(argv: Sequence[str] | None = None) -> int:
    """Return 0 for success, 1 for bad input and 130 if interrupted; bad usage exits with 2."""
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["run"] and words[1:] not in (["-h"], ["--help"]):
        arguments = build_parser().parse_args(["run"])
        arguments.snakemake = words[1:]  # argparse would take Snakemake's options for its own.
    else:
        arguments = build_parser().parse_args(words)
    _send_messages_to_stderr()
    try:
        import_module(f"spanrank.commands.{arguments.command}").main(arguments)
    except BrokenPipeError:  # `spanrank predict … | head` has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SpanrankError, OSError) as error:
        logger.error("Error: %s", error)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _send_messages_to_stderr() -> None:
    logger.handlers, logger.propagate = [logging.StreamHandler(sys.stderr)], False
    logger.setLevel(logging.INFO)
    logging.getLogger("spanrank.data.shard_cache").setLevel(logging.WARNING)
    # With its log lines off, progress is a bar on a terminal and silent anywhere else.
    logging.getLogger("spanrank.progress").setLevel(logging.WARNING)
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "0" if sys.stderr.isatty() else "1")
    warnings.formatwarning = lambda message, *_: f"Warning: {message}\n"
