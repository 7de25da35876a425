import json

import pytest

from spanrank import Pipeline
from spanrank.answering import cached_reading
from spanrank.cli import main


@pytest.fixture(scope="session")
def qa():
    return Pipeline()


@pytest.fixture(scope="session")
def readings_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("readings")


@pytest.fixture
def spanrank(capsys, monkeypatch, tmp_path, readings_cache):
    """Run a command in an empty folder, and return its stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cached_reading, "cache_folder", lambda kind: readings_cache)

    def run(*arguments, status=0):
        found = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert found == status, err
        return out, err

    return run


@pytest.fixture
def write_rows(tmp_path):
    def write(rows, name="rows.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return name

    return write
