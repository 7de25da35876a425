import pytest

from spanrank.attacks import parser
from spanrank.errors import SpanrankError


@pytest.fixture
def offline(monkeypatch):
    async def refuse(folder):
        raise OSError("no route")

    monkeypatch.setattr(parser, "_extract_package", refuse)


def test_a_second_fetch_needs_no_network(parser_folder, offline, tmp_path):
    parser.fetch_parser(tmp_path / "again")
    assert (tmp_path / "again/config.cfg").read_text() == (parser_folder / "config.cfg").read_text()


def test_a_failed_download_says_what_to_do_and_leaves_nothing(offline, monkeypatch, tmp_path):
    monkeypatch.setattr(parser, "user_cache_path", lambda name: tmp_path)
    with pytest.raises(SpanrankError, match=r"no route.*Check the network"):
        parser.fetch_parser(tmp_path / "parser")
    assert list(tmp_path.iterdir()) == []


def test_a_folder_without_a_pipeline_is_refused(tmp_path):
    with pytest.raises(SpanrankError, match="holds no spaCy pipeline"):
        parser.load_parser(tmp_path)
