"""What was read a second time, and its form in Parquet: one row a question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import pyarrow as pa

from spanrank.data.candidate import Candidate
from spanrank.data.candidate_store import CANDIDATE, candidate_lists
from spanrank.data.files import StrPath
from spanrank.data.parquet import ParquetFormat

REREADS = ParquetFormat("rereads", 1)

_SENTENCE = pa.struct(
    {"start": pa.int32(), "end": pa.int32(), "spans": pa.list_(CANDIDATE), "no_answer": CANDIDATE}
)
_MARGIN = pa.struct({"text": pa.string(), "margin": pa.float64()})


class Reread(NamedTuple):
    """One sentence's best spans, best first. All offsets are those of the whole context."""

    start: int
    end: int
    spans: tuple[Candidate, ...]
    no_answer: Candidate

    @property
    def margin(self) -> float:
        return self.spans[0].score - self.no_answer.score


class Rereads(NamedTuple):
    """`without_rivals` has the best answers, each with its margin over "no answer", in the
    passage less the sentences that were rejected alone. It is empty if that was not read.
    """

    sentences: Sequence[Reread] = ()
    without_rivals: Sequence[tuple[str, float]] = ()


def save_rereads(path: StrPath, rereads: Mapping[str, Rereads], reader: Mapping[str, Any]) -> None:
    rows = rereads.values()
    columns = {
        "id": pa.array(list(rereads), pa.string()),
        "sentences": pa.array([row.sentences for row in rows], pa.list_(_SENTENCE)),
        "without_rivals": pa.array([row.without_rivals for row in rows], pa.list_(_MARGIN)),
    }
    REREADS.write(path, pa.table(columns), {"reader": reader})


def load_rereads(paths: Iterable[StrPath]) -> Iterator[tuple[str, Rereads]]:
    for path in paths:
        table = REREADS.open(path).read()
        lists = table["sentences"].combine_chunks()
        starts, ends, spans, no_answers = lists.flatten().flatten()
        nulls = (Candidate(**row) for row in no_answers.to_pylist())
        flat = map(Reread, starts.to_pylist(), ends.to_pylist(), candidate_lists(spans), nulls)
        rows = table.select(["id", "without_rivals"]).to_pylist()
        for row, count in zip(rows, lists.value_lengths().to_pylist(), strict=True):
            margins = [(answer["text"], answer["margin"]) for answer in row["without_rivals"]]
            yield row["id"], Rereads(list(islice(flat, count)), margins)
