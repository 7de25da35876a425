from pathlib import Path

import pytest
from hypothesis import settings

from spanrank.answering.readers import ReaderChoice
from spanrank.data.formats.read import read_examples

REPOSITORY = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    folder = REPOSITORY.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"needs the real data sets in {folder}")
    return folder


@pytest.fixture(scope="session")
def sample():
    return list(read_examples(REPOSITORY / "demo/sample.json"))


@pytest.fixture(scope="session")
def int8_reader():
    return ReaderChoice(model="deepset/tinyroberta-squad2").open()
