"""The commands' arguments and help."""

import argparse
from importlib.metadata import version
from pathlib import Path

from spanrank.attacks.registry import ATTACKS, EMBEDDING_MODEL, REWORDING_MODEL


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spanrank",
        description="Better answers and a trustworthy confidence from any extractive QA model.",
        epilog="`spanrank COMMAND --help` has examples.",
    )
    parser.add_argument("--version", action="version", version=f"spanrank {version('spanrank')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *examples: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog="examples:\n" + "\n".join(f"  spanrank {name} {line}" for line in examples),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    predict = command(
        "predict",
        "answer the questions in a file",
        "questions.csv",
        "questions.csv --calibrator my-calibrator --out answers.jsonl",
        "papers.json --must-answer --max-answer-tokens 100 --out answers.csv",
    )
    _add_input(predict)
    predict.add_argument(
        "--calibrator", type=Path, help="default: the one that ships with spanrank"
    )
    predict.add_argument("--out", type=Path, help="default: standard output")
    predict.add_argument(
        "--format",
        choices=["jsonl", "csv", "squad"],
        help="default: csv for an --out in .csv, squad ({id: answer}) for .json, else jsonl",
    )
    predict.add_argument("--top-k", type=_count, default=1, help="above 1, adds `candidates`")
    _add_reader(predict)

    fit = command(
        "fit",
        "train a calibrator on labelled questions",
        "labelled.jsonl --out my-calibrator",
        "labelled.jsonl --reader deepset/roberta-base-squad2 --target-accuracy 0.9 --out base",
    )
    _add_input(fit)
    fit.add_argument("--out", type=Path, required=True, help="the calibrator's folder")
    fit.add_argument(
        "--target-accuracy",
        type=_share,
        help="mark answers as unsure, so that this share of the others is exactly right",
    )
    fit.add_argument("--no-reread", action="store_true", help="quicker, but easier to distract")
    fit.add_argument("--revision", help="a commit of the reader; default: the latest")
    fit.add_argument("--seed", type=_count_or_zero, default=0)
    _add_reader(fit)

    evaluate = command(
        "evaluate",
        "score answers as the official SQuAD 2.0 script does",
        "labelled.jsonl --predictions answers.jsonl --json",
    )
    _add_input(evaluate)
    evaluate.add_argument("--predictions", type=Path, required=True)
    evaluate.add_argument("--json", action="store_true", help="print the official script's keys")

    attack = command(
        "attack",
        "make an adversarial version of labelled questions",
        "dev.json --method add_k_sent_diverse --out attacked.json",
    )
    _add_input(attack)
    attack.add_argument("--method", choices=ATTACKS, required=True)
    attack.add_argument("--seed", type=_count_or_zero, default=0)
    attack.add_argument("--rewording-model", default=REWORDING_MODEL, help="default: %(default)s")
    attack.add_argument("--embedding-model", default=EMBEDDING_MODEL, help="default: %(default)s")

    convert = command(
        "convert", "write any known file form as SQuAD 2.0", "nq-dev-00.jsonl.gz --out nq.json"
    )
    _add_input(convert)
    for writer in (attack, convert):
        writer.add_argument(
            "--out",
            type=Path,
            required=True,
            help=".json (nested) or .jsonl (flat); .gz may follow",
        )

    command(
        "run",
        "run the study in this folder; all arguments go to Snakemake",
        "",
        "--cores 2 --config preset=laptop",
    )
    return parser


def _add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="SQuAD JSON, JSON Lines, CSV, xlsx, Parquet, …")
    parser.add_argument(
        "--columns",
        type=_columns,
        metavar="FIELD=NAME,…",
        help="your names for id, question, context, answers, answer_start or title",
    )


def _add_reader(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the reader")
    group.add_argument("--reader", default="", help="a Hugging Face name or a folder")
    mode = group.add_mutually_exclusive_group()
    mode.add_argument("--must-answer", action="store_const", const=True, help="never abstain")
    mode.add_argument(
        "--may-abstain",
        dest="must_answer",
        action="store_const",
        const=False,
        help="allow an empty answer, even if the reader or calibrator never saw one",
    )
    group.add_argument("--max-answer-tokens", type=_count, metavar="N", help="default: 30")
    group.add_argument("--window", type=_count, metavar="N", help="in tokens; default: 384")
    group.add_argument("--overlap", type=_count_or_zero, metavar="N", help="default: 128")
    group.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    group.add_argument(
        "--precision",
        choices=["int8", "float32", "float16", "bfloat16"],
        help="default: int8 on a CPU, float16 on a GPU",
    )
    group.add_argument("--threads", type=_count, metavar="N", help="default: all cores")


def _count_or_zero(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text} is not a whole number")
    return int(text)


def _count(text: str) -> int:
    if not _count_or_zero(text):
        raise argparse.ArgumentTypeError("use 1 or more")
    return int(text)


def _share(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not a share; write 90% as 0.9")
    return float(text)


def _columns(text: str) -> dict[str, str]:
    pairs = [part.partition("=") for part in text.split(",")]
    if not all(field and name for field, _, name in pairs):
        raise argparse.ArgumentTypeError("write it as question=Query,context=Body")
    return {field.strip(): name for field, _, name in pairs}
