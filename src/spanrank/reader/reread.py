"""Read a question's likeliest sentences again, each alone.

A look-alike sentence makes a reader give up on the whole passage. Alone, the look-alike is still
rejected, and the true sentence is not. Where that happens, the passage is also read without it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from spanrank.code_hash import code_hash
from spanrank.data.candidate import Reading
from spanrank.data.candidate_store import load_readings
from spanrank.data.example import Example, fingerprint
from spanrank.data.files import StrPath
from spanrank.data.pairing import check_same_questions
from spanrank.data.reread_store import Reread, Rereads, save_rereads
from spanrank.data.sentences import Span, sentence_index
from spanrank.data.shard_cache import reuse_or_make
from spanrank.data.words import content_words, index_passage
from spanrank.progress import track
from spanrank.reader.dump import dump_key
from spanrank.reader.reader import Reader

_MOST_SENTENCES = 3
_SPANS_KEPT = 5
# In logits. A sentence further than this behind the best span hardly ever holds the answer.
_LARGEST_GAP = 10
# Where the best span leads "no answer" by less, the reader may have overlooked a sentence.
_SURE_MARGIN = 6
_SETTLED_MARGIN = 9  # An answer that leads by less is doubtful.
_LEAST_OVERLAP = 0.3


def likeliest_sentences(example: Example, reading: Reading) -> list[Span]:
    """Return the sentences of the best spans, and the other one most like the question.

    Unless the reader gave a doubtful answer, only rivals can change the choice: two sentences or
    more that hold the best span or look like the question.
    """
    if not reading.spans:
        return []
    passage, best = index_passage(example.context), reading.spans[0].score
    near = (span for span in reading.spans if best - span.score < _LARGEST_GAP)
    chosen = list(dict.fromkeys(sentence_index(passage.sentences, span.start) for span in near))
    chosen = chosen[:_MOST_SENTENCES]
    asked = set(content_words(example.question))
    shared = [len(asked & words) for words in passage.words]
    margin = best - reading.no_answer.score
    if margin < _SURE_MARGIN:
        kept = chosen[: _MOST_SENTENCES - 1]
        others = (n for n in range(len(shared)) if n not in kept)
        likest = max(others, key=lambda n: (shared[n], n in chosen), default=None)
        if likest is not None and _looks_alike(shared[likest], len(asked)):
            chosen = [*kept, likest]
    if not 0 < margin < _SETTLED_MARGIN:
        rivals = [n for n in chosen[1:] if _looks_alike(shared[n], len(asked))]
        chosen = [chosen[0], *rivals] if rivals else []
    return [passage.sentences[n] for n in chosen]


def without_rivals(example: Example, reading: Reading, sentences: Sequence[Reread]) -> str | None:
    """Return the passage less its rejected look-alikes, if they may be why the reader abstained."""
    if (
        not any(s.margin >= 0 for s in sentences)
        or reading.spans[0].score > reading.no_answer.score
    ):
        return None
    asked, text = set(content_words(example.question)), example.context
    for start, end, *_ in reversed([sentence for sentence in sentences if sentence.margin < 0]):
        if _looks_alike(len(asked.intersection(content_words(text[start:end]))), len(asked)):
            text = text[:start] + text[end:].lstrip()
    return None if text == example.context else text.strip()


def _looks_alike(shared_words: int, question_words: int) -> bool:
    return shared_words >= max(_LEAST_OVERLAP * question_words, 1)


def reread(
    reader: Reader, examples: Sequence[Example], readings: Sequence[Reading], label: str = ""
) -> list[Rereads]:
    sentences = _read_sentences(reader, examples, readings, label)
    passages = dict(enumerate(map(without_rivals, examples, readings, sentences)))
    shortened = {
        row: replace(examples[row], context=text) for row, text in passages.items() if text
    }
    results = track(reader.read(shortened.values(), keep=_SPANS_KEPT), label, len(shortened))
    margins = {
        row: [(span.text, span.score - result.no_answer.score) for span in result.spans]
        for row, result in zip(shortened, results, strict=True)
    }
    return [Rereads(alone, margins.get(row, [])) for row, alone in enumerate(sentences)]


def _read_sentences(
    reader: Reader, examples: Sequence[Example], readings: Sequence[Reading], label: str
) -> list[list[Reread]]:
    """A question and sentence that several rows share, as AddSent's do, are read once."""
    wanted: dict[tuple[str, str], list[tuple[int, Span]]] = defaultdict(list)
    rereads: list[list[Reread]] = [[] for _ in examples]
    for row, (example, reading) in enumerate(zip(examples, readings, strict=True)):
        for start, end in likeliest_sentences(example, reading):
            if (sentence := example.context[start:end]) == example.context:
                rereads[row].append(_placed(reading, start, end))
            else:
                wanted[example.question, sentence].append((row, (start, end)))
    alone = (
        replace(examples[uses[0][0]], context=sentence) for (_, sentence), uses in wanted.items()
    )
    results = track(reader.read(alone, keep=_SPANS_KEPT), label, len(wanted), unit="sentence")
    for uses, result in zip(wanted.values(), results, strict=True):
        if result.spans:  # A sentence of invisible characters has none.
            for row, (start, end) in uses:
                rereads[row].append(_placed(result, start, end))
    return [sorted(sentences) for sentences in rereads]


def _placed(alone: Reading, start: int, end: int) -> Reread:
    spans = (
        s._replace(start=s.start + start, end=s.end + start) for s in alone.spans[:_SPANS_KEPT]
    )
    return Reread(start, end, tuple(spans), alone.no_answer)


def reread_key(reader: Reader, examples: Sequence[Example]) -> str:
    return fingerprint(code_hash(__name__), dump_key(reader, examples))


def reread_shard(
    reader: Reader,
    examples: Sequence[Example],
    candidates: StrPath,
    output: StrPath,
    *,
    cache: StrPath,
    label: str,
) -> None:
    def make(path: Path) -> None:
        readings = list(load_readings([candidates]))
        ids = [reading.id for reading in readings]
        check_same_questions(examples, ids, [candidates])
        rereads = reread(reader, examples, readings, label)
        save_rereads(path, dict(zip(ids, rereads, strict=True)), reader.identity)

    reuse_or_make(output, cache, reread_key(reader, examples), make)
