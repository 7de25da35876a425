"""The reader that a command's options ask for."""

from argparse import Namespace

from spanrank.answering.readers import ReaderChoice


def reader_choice(arguments: Namespace) -> ReaderChoice:
    windows = {key: vars(arguments)[key] for key in ("window", "overlap", "max_answer_tokens")}
    return ReaderChoice(
        model=arguments.reader,
        revision=vars(arguments).get("revision"),
        device=arguments.device,
        precision=arguments.precision,
        threads=arguments.threads,
        windows={key: value for key, value in windows.items() if value is not None},
    )
