"""Inserts and deletes sentences, and keeps every offset true."""

import random
import re
from dataclasses import dataclass, replace

from spanrank.data.example import Answer, Edit
from spanrank.data.sentences import Span, sentence_spans


@dataclass(frozen=True)
class Passage:
    text: str
    answers: tuple[Answer, ...]
    edits: tuple[Edit, ...] = ()

    def with_sentence(self, sentence: str, rng: random.Random) -> "Passage":
        """Insert at a random sentence boundary that no gold span or earlier insertion crosses."""
        spans = sentence_spans(self.text)
        end = len(self.text.rstrip())
        whole = self._gold_spans() + [(edit.start, edit.end) for edit in self.edits]
        boundaries = [
            at
            for at in [*(start for start, _ in spans), end]
            if not any(start < at < stop for start, stop in whole)
        ]
        at = rng.choice(boundaries or [0])
        before, after = (" ", "") if at == end else ("", " ")
        added = before + sentence + after

        def moved(offset: int) -> int:
            return offset + len(added) if offset >= at else offset

        answers = tuple(
            answer if answer.start is None else replace(answer, start=moved(answer.start))
            for answer in self.answers
        )
        edits = [
            replace(edit, start=moved(edit.start), end=moved(edit.start) + edit.end - edit.start)
            for edit in self.edits
        ]
        start = at + len(before)
        edits.append(Edit("inserted", "context", start, start + len(sentence)))
        edits.sort(key=lambda edit: (edit.start, edit.end))
        return Passage(self.text[:at] + added + self.text[at:], answers, tuple(edits))

    def without_answers(self) -> "Passage":
        """Delete each sentence that a gold span touches, from a passage with no edits yet."""
        spans, gold = sentence_spans(self.text), self._gold_spans()
        stops = [*(start for start, _ in spans[1:]), len(self.text)]
        text = ""
        cuts = []
        for (start, end), stop in zip(spans, stops, strict=True):
            if any(first < end and start < last for first, last in gold):
                cuts.append(len(text))
            else:
                text += self.text[start:stop]
        text = text.rstrip()
        offsets = sorted({min(cut, len(text)) for cut in cuts})
        return Passage(text, (), tuple(Edit("deleted", "context", at, at) for at in offsets))

    def _gold_spans(self) -> list[Span]:
        return [(a.start, a.start + len(a.text)) for a in self.answers if a.start is not None]


def holds(text: str, answer: str) -> bool:
    """Whether `answer` is in `text`: as it is, or as whole words in any case, less its article."""
    core = re.sub(r"^(?:the|an?) ", "", answer.lower().strip(" .,;\"'"))
    if answer in text:
        return True
    lowered = text.lower()
    return core in lowered and bool(re.search(rf"(?<!\w){re.escape(core)}(?!\w)", lowered))
