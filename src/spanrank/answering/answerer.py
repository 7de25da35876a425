"""From examples to ranked answers, a few at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from spanrank.calibrators.ranker import Ranker, allowed_slots, mode_name
from spanrank.data.candidate import Reading
from spanrank.data.example import Example
from spanrank.features.probabilities import softmax
from spanrank.features.slate_build import build_slates
from spanrank.reader.reader import Reader
from spanrank.reader.reread import reread

_QUESTIONS_AT_ONCE = 64


class Choice(NamedTuple):
    answer: str
    score: float
    start: int
    end: int
    passage: int


class Answered(NamedTuple):
    id: str
    choices: list[Choice]  # Best first; never empty.
    reader_answer: str
    flag: str


@dataclass(frozen=True)
class Answerer:
    """With no `ranker`, the order and the scores are the reader's own."""

    reader: Reader
    ranker: Ranker | None
    card: Mapping[str, Any]
    must_answer: bool

    def answer(self, questions: Iterable[Sequence[Example]]) -> Iterator[Answered]:
        """Each question comes as one example for each of its passages."""
        stream = iter(questions)
        while chunk := list(islice(stream, _QUESTIONS_AT_ONCE)):
            examples = [example for passages in chunk for example in passages]
            readings = list(self.reader.read(examples))
            # Of several passages some hold no answer, even if the question surely has one.
            is_alone = [len(passages) == 1 for passages in chunk for _ in passages]
            pairs = zip(readings, self._rank(examples, readings, is_alone), strict=True)
            for passages in chunk:
                own, ranked = zip(*islice(pairs, len(passages)), strict=True)
                merged = _merged(ranked) if self.ranker else _by_logits(own, self.must_answer)
                spans = [choice for choice in merged if choice.answer]
                yield Answered(
                    passages[0].id,
                    spans if self.must_answer and spans else merged,
                    _by_logits(own, self.must_answer or not self.reader.abstain)[0].answer,
                    "; ".join(dict.fromkeys(reading.flag for reading in own if reading.flag)),
                )

    def fields(self, answered: Answered, choice: Choice) -> dict[str, Any]:
        """Return what a user sees of one choice."""
        record = {name: getattr(choice, name) for name in ("answer", "score", "start", "end")}
        if thresholds := self.card.get("unsure_below"):
            record["unsure"] = choice.score < thresholds[mode_name(self.must_answer)]
        return record | ({"flag": answered.flag} if answered.flag else {})

    def _rank(
        self, examples: Sequence[Example], readings: Sequence[Reading], is_alone: Sequence[bool]
    ) -> list[list[Choice]]:
        ranked: list[list[Choice]] = [[] for _ in examples]
        if self.ranker is None:
            return ranked
        settings = self.card["settings"]
        uses_rereads = settings["features"] == "rereads"
        rereads = reread(self.reader, examples, readings) if uses_rereads else None
        slates = build_slates(examples, readings, rereads, settings["k"])
        modes = np.array(is_alone) & self.must_answer
        for mode in set(modes.tolist()):
            members = np.flatnonzero(modes == mode)
            rows = slates.take(members)
            order, chances = self.ranker.rank(rows, must_answer=mode)
            for n, count in enumerate(allowed_slots(rows, mode).sum(1)):
                if not rows.real[n, 1]:
                    continue  # An empty passage says nothing, not even "no answer".
                for slot, chance in zip(order[n, :count], chances[n].tolist(), strict=False):
                    start, end = rows.offsets[n, slot].tolist()
                    ranked[members[n]].append(Choice(rows.texts[n, slot], chance, start, end, 0))
        return ranked


def _merged(by_passage: Sequence[Sequence[Choice]]) -> list[Choice]:
    """Probabilities compare across passages. "No answer" is as likely as its least likely."""
    choices = [c._replace(passage=n) for n, ranked in enumerate(by_passage) for c in ranked]
    abstention = min((c for c in choices if not c.answer), key=lambda c: c.score, default=None)
    kept = [choice for choice in choices if choice.answer or choice is abstention]
    return sorted(kept, key=lambda choice: -choice.score) or [Choice("", 0.0, 0, 0, 0)]


def _by_logits(readings: Sequence[Reading], must_answer: bool) -> list[Choice]:
    """Treat the passages as windows of one: a single softmax, so that their scores compare."""
    pool = [(span, n) for n, reading in enumerate(readings) for span in reading.spans]
    if not pool:
        return _merged([])
    if not must_answer:
        pool.append((min((r.no_answer for r in readings if r.spans), key=lambda c: c.score), 0))
    shares = softmax(np.array([candidate.score for candidate, _ in pool])).tolist()
    choices = (Choice(c.text, p, c.start, c.end, n) for (c, n), p in zip(pool, shares, strict=True))
    return sorted(choices, key=lambda choice: -choice.score)
