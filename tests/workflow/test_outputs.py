import json
import shutil
import subprocess

import pytest

from spanrank.data.example_store import load_examples


def test_the_run_prints_the_summary_and_the_reports_path(finished):
    assert "| reader, never abstaining" in finished.output
    assert "results/demo/report.html" in finished.output


@pytest.mark.parametrize(
    "table",
    ["baseline", "bad_cases", "summary", "clean", "mixed", "splits", "transfer", "confidence"],
)
def test_a_users_data_set_is_in_every_table(finished, table):
    assert "mine" in {row["set"] for row in finished.table(table)}


def test_no_choice_among_the_readers_candidates_beats_the_oracle(finished):
    rows = finished.table("summary")
    oracle = {row["set"]: float(row["F1"]) for row in rows if row["method"] == "oracle"}
    papers = [row for row in rows if row["method"].startswith(("paper", "reader"))]
    assert len(papers) == 14
    assert all(float(row["F1"]) <= oracle[row["set"]] for row in papers)


def test_attacked_rows_follow_their_sources_side_and_keep_one_variant(finished):
    sides = {e.id: e.split for e in load_examples(finished.results / "datasets/sample.parquet")}
    attacked = load_examples(finished.results / "datasets/add_k_sent_diverse.parquet")
    assert [e.split for e in attacked] == [sides[e.source_id] for e in attacked]
    assert len({e.source_id for e in attacked}) == len(attacked) > 10


def test_a_held_out_set_never_trains_the_ranker(finished):
    card = finished.results / "models/tinyroberta/ranker/article/pooled/all/rereads/card.json"
    assert list(json.loads(card.read_text())["train_rows"]) == ["sample", "add_k_sent_diverse"]


def test_several_readers_stand_side_by_side(study):
    other = "{model: distilbert/distilbert-base-cased-distilled-squad}"
    study.run(
        "results/demo/tables/bad_cases.md",
        "--config",
        f"readers={{tinyroberta: {{}}, other: {other}}}",
    )
    first, second, *_ = study.table("bad_cases")
    assert (first["set"], first["reader"], second["set"], second["reader"]) == (
        *("sample", "tinyroberta", "sample", "other"),
    )
    assert int(second["bad cases"]) > int(first["bad cases"])  # It cannot abstain.


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_table_compiles(finished, tmp_path):
    tables = list(finished.results.glob("tables/*.tex"))
    for table in tables:
        subprocess.run(["pdflatex", "-halt-on-error", table], cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("*.pdf"))) == len(tables) == 10
