"""One question about one passage."""

import hashlib
from dataclasses import dataclass
from typing import Literal

# "control" rows are the unattacked twins that an adversarial set ships beside its attacked rows.
Split = Literal["", "train", "test", "control"]


@dataclass(frozen=True, slots=True)
class Answer:
    """A gold answer. `start` is None when the text is not in the context; it still scores."""

    text: str
    start: int | None


@dataclass(frozen=True, slots=True)
class Edit:
    """Where an attack changed an example, in offsets of the new text. A deletion is empty."""

    kind: Literal["inserted", "deleted", "reworded"]
    field: Literal["context", "question"]
    start: int
    end: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """`answers` is empty for an unanswerable question and None for an unlabelled one.

    An attacked example names the question (`source_id`) and the passage (`source_passage`, a
    `fingerprint`) that it was made from; both are empty in any other.
    """

    id: str
    question: str
    context: str
    answers: tuple[Answer, ...] | None
    title: str = ""
    split: Split = ""
    attack: str = ""
    source_id: str = ""
    source_passage: str = ""
    edits: tuple[Edit, ...] = ()

    @property
    def passage(self) -> str:
        """A key that all versions of one passage share, attacked or not."""
        return self.source_passage or fingerprint(self.context)

    @property
    def gold_texts(self) -> list[str]:
        return [answer.text for answer in self.answers or ()]


def fingerprint(*parts: object) -> str:
    """Return a short key that is the same in every process, unlike `hash`."""
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:16]
