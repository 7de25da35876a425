"""Sentences that were read alone, and their form in Parquet: one row a question."""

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


class Reread(NamedTuple):
    """One sentence's best spans, best first. All offsets are those of the whole context."""

    start: int
    end: int
    spans: tuple[Candidate, ...]
    no_answer: Candidate

    @property
    def margin(self) -> float:
        return self.spans[0].score - self.no_answer.score


def save_rereads(
    path: StrPath, rereads: Mapping[str, Sequence[Reread]], reader: Mapping[str, Any]
) -> None:
    columns = {
        "id": pa.array(list(rereads), pa.string()),
        "sentences": pa.array(list(rereads.values()), pa.list_(_SENTENCE)),
    }
    REREADS.write(path, pa.table(columns), {"reader": reader})


def load_rereads(paths: Iterable[StrPath]) -> Iterator[tuple[str, list[Reread]]]:
    for path in paths:
        table = REREADS.open(path).read()
        lists = table["sentences"].combine_chunks()
        starts, ends, spans, no_answers = lists.flatten().flatten()
        nulls = (Candidate(**row) for row in no_answers.to_pylist())
        flat = map(Reread, starts.to_pylist(), ends.to_pylist(), candidate_lists(spans), nulls)
        for id, count in zip(table["id"].to_pylist(), lists.value_lengths(), strict=True):
            yield id, list(islice(flat, count.as_py()))
