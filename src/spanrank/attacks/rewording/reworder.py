"""Rewording many texts: search, filter, and take the least similar."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc

from spanrank.attacks.base import AttackSettings
from spanrank.attacks.parser import load_parser
from spanrank.attacks.rewording.generator import Generator, Request
from spanrank.attacks.rewording.meaning import find_fault
from spanrank.attacks.rewording.merging import with_swaps
from spanrank.attacks.rewording.models import Similarity, one_torch_thread
from spanrank.attacks.rewording.wording import vocabulary
from spanrank.devices import pick_device

TOO_LONG = "the text is too long to reword"
MEANING_CHANGED = "no rewording kept the meaning"
COSINE_OUT_OF_RANGE = "faithful rewordings were too close or too far"


@dataclass(frozen=True)
class Search:
    """`prompt` has {} for the text. `width` is how many recast drafts are followed at once."""

    prompt: str
    width: int


@dataclass(frozen=True, kw_only=True)
class Style:
    """How one kind of text is reworded. Each search gets the texts that are still unsolved."""

    searches: tuple[Search, ...]
    question: bool
    most_words: int
    cosines: tuple[float, float]


@dataclass(frozen=True)
class Job:
    """A text to reword. `allows` is the attack's own rule for a rewording.

    `last_resort` keeps the meaning by its making, and stands in if the model finds nothing.
    """

    text: str
    rng: random.Random
    allows: Callable[[str], bool]
    last_resort: str | None = None


@dataclass(frozen=True)
class Failure:
    reason: str


def reword(jobs: Sequence[Job], style: Style, settings: AttackSettings) -> list[str | Failure]:
    """Return one outcome a job, in order."""
    outcomes: list[str | Failure] = [Failure(TOO_LONG)] * len(jobs)
    unsolved = [i for i, job in enumerate(jobs) if len(job.text.split()) <= style.most_words]
    if not unsolved:
        return outcomes
    device = pick_device(settings.device)
    with one_torch_thread():
        judge = _Judge(style, settings, device)
        generate = Generator(settings.rewording_model, device, settings.threads)
        originals = {i: judge.parse(" ".join(jobs[i].text.split())) for i in unsolved}
        drafts: dict[int, list[str]] = {i: [] for i in unsolved}
        for search in style.searches:
            requests = [_request(originals[i], jobs[i], search, style) for i in unsolved]
            for i, found in zip(unsolved, generate(requests, search.width), strict=True):
                drafts[i] = judge.faithful(originals[i], drafts[i] + found, jobs[i])
                outcomes[i] = judge.choose(originals[i], drafts[i], jobs[i])
            unsolved = [i for i in unsolved if isinstance(outcomes[i], Failure)]
        for i in unsolved:
            if (text := jobs[i].last_resort) and jobs[i].allows(text):
                outcomes[i] = judge.least_similar(originals[i], [text])
    return outcomes


def _request(original: Doc, job: Job, search: Search, style: Style) -> Request:
    words = vocabulary(original, question=style.question)
    return Request(search.prompt.format(original.text), original.text, words, job.rng)


class _Judge:
    def __init__(self, style: Style, settings: AttackSettings, device: str) -> None:
        self._style = style
        self._parser = load_parser(settings.parser)
        self._similarity = Similarity(settings.embedding_model, device)

    def parse(self, text: str) -> Doc:
        return self._parser(text, disable=["ner"])

    def choose(self, original: Doc, faithful: list[str], job: Job) -> str | Failure:
        if not faithful:
            return Failure(MEANING_CHANGED)
        merged = (with_swaps(original.text, draft, faithful) for draft in faithful)
        passed = faithful + self.faithful(original, [m for m in merged if m not in faithful], job)
        return self.least_similar(original, passed)

    def least_similar(self, original: Doc, passed: list[str]) -> str | Failure:
        lowest, highest = self._style.cosines
        scored = zip(self._similarity(original.text, passed), passed, strict=True)
        in_range = [(cosine, text) for cosine, text in scored if lowest <= cosine <= highest]
        return min(in_range)[1] if in_range else Failure(COSINE_OUT_OF_RANGE)

    def faithful(self, original: Doc, drafts: Sequence[str], job: Job) -> list[str]:
        return [
            draft
            for draft in dict.fromkeys(drafts)
            if job.allows(draft)
            and not find_fault(original, self.parse(draft), question=self._style.question)
        ]
