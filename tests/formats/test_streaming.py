import io
import json
import tracemalloc

import pandas as pd
import pytest
from formats.nq_samples import BUILT, original, simplified, span, vote
from formats.samples import as_csv, lines
from hypothesis import given
from hypothesis import strategies as st

from spanrank.data.formats.json_records import json_values
from spanrank.data.formats.read import read_examples
from spanrank.data.formats.reading import Reading

FILLER = " word" * 6000
VOTES = [vote(BUILT, span("1902"))]


def flat(count):
    return [{"id": str(n), "question": "Q?", "context": f"{n}{FILLER}"} for n in range(count)]


def pages(form, key, count):
    rows = (form(VOTES, n) for n in range(count))
    return lines(row | {key: row[key] + FILLER} for row in rows)


MAKERS = {
    "lines": lambda count: lines(flat(count)),
    "csv": lambda count: as_csv(flat(count)),
    "parquet": lambda count: pd.DataFrame(flat(count)).to_parquet(),
    "nested": lambda count: json.dumps(
        {"data": [{"paragraphs": [{**row, "qas": [row]}]} for row in flat(count)]}
    ),
    "original": lambda count: pages(original, "document_html", count),
    "simplified": lambda count: pages(simplified, "document_text", count),
}


@pytest.mark.parametrize("form", MAKERS)
def test_memory_stays_flat_as_a_file_grows(tmp_path, form):
    def peak(count):
        content = MAKERS[form](count)
        (tmp_path / "data").write_bytes(content.encode() if isinstance(content, str) else content)
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_examples(tmp_path / "data")) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small, large = peak(70), peak(280)
    assert large - small < 210 * len(FILLER) / 10


class Trickle(io.StringIO):
    def read(self, size):
        return super().read(3)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(JSON, max_size=4), st.booleans(), st.sampled_from([None, 2]))
def test_json_reads_the_same_wherever_a_chunk_ends(records, escape, indent):
    text = json.dumps({"version": 1.25e30, "data": records}, ensure_ascii=escape, indent=indent)
    assert [value for _, value in json_values(Trickle(text), Reading("x"))] == records
