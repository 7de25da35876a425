"""Rewording many texts: search, filter, and take the least similar."""

import logging
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc

from spanrank.attacks.base import AttackSettings
from spanrank.attacks.parser import load_parser
from spanrank.attacks.rewording.asking import frame_swaps
from spanrank.attacks.rewording.changes import Order, Rewording, Swap, read, write
from spanrank.attacks.rewording.generator import Generator, Request
from spanrank.attacks.rewording.models import Similarity, one_torch_thread
from spanrank.attacks.rewording.recasting import recasts
from spanrank.attacks.rewording.slips import has_slip
from spanrank.attacks.rewording.wording import synonym_swaps
from spanrank.devices import pick_device

logger = logging.getLogger(__name__)

TOO_LONG = "the text is too long to reword"
SOURCE_SLIP = "the text has a slip of spelling or grammar"
NOTHING_TO_CHANGE = "the text admits no safe change"
NO_DRAFT = "the model wrote no safe rewording"
COSINE_OUT_OF_RANGE = "faithful rewordings were too close or too far"


@dataclass(frozen=True, kw_only=True)
class Style:
    """How one kind of text is reworded.

    `prompt` has {} for the text. `width` is how many recast drafts are followed at once.
    """

    prompt: str
    width: int
    question: bool
    most_words: int
    cosines: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Job:
    """A text to reword. `allows` is the attack's own rule for a rewording."""

    text: str
    passage: str
    golds: Sequence[str]
    rng: random.Random
    allows: Callable[[str], bool]


@dataclass(frozen=True)
class Failure:
    reason: str


@dataclass(frozen=True)
class _Plan:
    """A parsed text, and the changes that the filter will accept in it."""

    job: Job
    doc: Doc
    swaps: list[Swap]
    frames: list[Swap]  # Those of the swaps that frame a question another way.
    orders: list[Order]

    def request(self, style: Style) -> Request:
        swapped = [write(self.doc, Rewording(swaps=(swap,))) for swap in self.swaps]
        recast = [write(self.doc, Rewording(order)) for order in self.orders]
        text = self.doc.text
        return Request(style.prompt.format(text), text, swapped, recast, self.job.rng)


def reword(jobs: Sequence[Job], style: Style, settings: AttackSettings) -> list[str | Failure]:
    """Return one outcome a job, in order."""
    plans = [_plan(job, style, settings) for job in jobs]
    requests = [plan.request(style) for plan in plans if isinstance(plan, _Plan)]
    if not requests:
        return [plan for plan in plans if isinstance(plan, Failure)]
    device = pick_device(settings.device)
    with one_torch_thread():
        similarity = Similarity(settings.embedding_model, device)
        generate = Generator(settings.rewording_model, device, settings.threads)
        drafts = iter(generate(requests, style.width))
        chosen = [
            _choose(plan, next(drafts), style, similarity)
            if isinstance(plan, _Plan)
            else (plan, False)
            for plan in plans
        ]
    made = [by_rule for outcome, by_rule in chosen if isinstance(outcome, str)]
    logger.info("Reworded %d texts, %d of them by the rule-made last resort.", len(made), sum(made))
    return [outcome for outcome, _ in chosen]


def _plan(job: Job, style: Style, settings: AttackSettings) -> _Plan | Failure:
    words = job.text.split()
    if len(words) > style.most_words:
        return Failure(TOO_LONG)
    text = " ".join(words)
    doc = load_parser(settings.parser)(_tidy(text) if style.question else text, disable=["ner"])
    if has_slip(doc, job.passage, question=style.question):
        return Failure(SOURCE_SLIP)
    frames = frame_swaps(doc, job.golds) if style.question else []
    swaps = [
        swap
        for swap in synonym_swaps(doc) + frames
        if job.allows(write(doc, Rewording(swaps=(swap,))))
    ]
    orders = [order for order in recasts(doc) if job.allows(write(doc, Rewording(order)))]
    if not swaps and not orders:
        return Failure(NOTHING_TO_CHANGE)
    return _Plan(job, doc, swaps, frames, orders)


def _tidy(question: str) -> str:
    """Give a question its capital and its question mark."""
    return question[:1].upper() + re.sub(r"(?<=[a-z]{4})\.$", "", question[1:].rstrip(" ?")) + "?"


def _choose(
    plan: _Plan, drafts: Sequence[str], style: Style, similarity: Similarity
) -> tuple[str | Failure, bool]:
    """Return the outcome, and whether a rule had to make part of it."""
    readings = (read(plan.doc, draft, plan.orders, plan.swaps) for draft in drafts)
    passed = [rewording for rewording in readings if rewording]
    swaps = [swap for rewording in passed for swap in rewording.swaps]
    last_resorts = [*map(Rewording, plan.orders), *(Rewording(swaps=(f,)) for f in plan.frames)]
    for by_rule, rewordings in ((False, passed), (True, last_resorts)):
        merged = [rewording.plus(swaps) for rewording in rewordings]
        if text := _least_similar(plan, rewordings + merged, style, similarity):
            return text, by_rule
    return Failure(COSINE_OUT_OF_RANGE if passed or last_resorts else NO_DRAFT), False


def _least_similar(
    plan: _Plan, rewordings: Sequence[Rewording], style: Style, similarity: Similarity
) -> str | None:
    written = dict.fromkeys(write(plan.doc, rewording) for rewording in rewordings)
    texts = [text for text in written if plan.job.allows(text)]
    lowest, highest = style.cosines
    scored = zip(similarity(plan.doc.text, texts), texts, strict=True)
    in_range = [(cosine, text) for cosine, text in scored if lowest <= cosine <= highest]
    return min(in_range)[1] if in_range else None
