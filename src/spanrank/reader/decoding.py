"""From logits to distinct candidate spans."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spanrank.data.candidate import Candidate, Reading
from spanrank.reader.backend import WindowScores
from spanrank.reader.windows import Window

NO_ANSWER = Candidate("", 0, 0, 0.0, 0.0)


def best_spans(
    logits: NDArray[np.float32], *, longest: int, top: int
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Search the passage's (tokens, 2) logits. Return the `top` spans' tokens and logits."""
    count = len(logits)
    first, extra = np.divmod(np.arange(count * min(longest, count)), min(longest, count))
    inside = first + extra < count
    first, last = first[inside], (first + extra)[inside]
    if len(first) > top:
        best = np.argpartition(-(logits[first, 0] + logits[last, 1]), top)[:top]
        first, last = first[best], last[best]
    return np.stack([first, last], 1), np.stack([logits[first, 0], logits[last, 1]], 1)


def merge_windows(
    id: str,
    context: str,
    windows: Sequence[Window],
    scores: Sequence[WindowScores],
    *,
    keep: int,
    flag: str,
) -> Reading:
    """Join one question's windows. A span that several windows hold keeps its best score.

    "No answer" takes its lowest score: one window that sees the answer is enough to refute it.
    """
    if not windows:
        return Reading(id=id, spans=(), no_answer=NO_ANSWER, flag=flag)
    pairs = list(zip(windows, scores, strict=True))
    starts = np.concatenate([w.offsets[s.tokens[:, 0], 0] for w, s in pairs])
    ends = np.concatenate([w.offsets[s.tokens[:, 1], 1] for w, s in pairs])
    logits = np.concatenate([s.logits for s in scores]).astype(np.float64)
    owners = np.repeat(np.arange(len(scores)), [len(s.tokens) for s in scores])

    spans: dict[tuple[int, int], Candidate] = {}
    best_window = 0
    for index in np.lexsort((ends, starts, -logits.sum(1))):
        raw = context[starts[index] : ends[index]]
        if not (text := raw.strip()):
            continue
        if not spans:
            best_window = owners[index]
        start = int(starts[index]) + len(raw) - len(raw.lstrip())
        end = start + len(text)
        spans.setdefault((start, end), Candidate(text, start, end, *logits[index].tolist()))
        if len(spans) == keep:
            break
    lowest = min((s.no_answer for s in scores), key=lambda pair: float(pair.sum()))
    return Reading(
        id=id,
        spans=tuple(spans.values()),
        no_answer=Candidate("", 0, 0, *lowest.tolist()),
        states=scores[best_window].states,
        flag=flag,
    )
