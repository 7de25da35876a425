import pytest

from spanrank.attacks.parser import fetch_parser


@pytest.fixture(scope="session")
def parser_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "parser"
    fetch_parser(folder)
    return folder
