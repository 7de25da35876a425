from pathlib import Path

import pytest

from spanrank.errors import SpanrankError
from spanrank.study.settings import load_settings
from spanrank.study.sources import raw_files

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"presett": "demo"}, 'no setting "presett". Did you mean "preset"'),
        ({"features": {"temprature": 2}}, 'no setting "features.temprature"'),
        ({"features": {"temperature": "-1"}}, "features.temperature: -1"),
        ({"preset": "desktop"}, "demo, laptop, paper"),
        ({"readers": {"mine": {"modle": "x"}}}, 'readers.mine.modle". Did you mean "model"'),
        ({"readers": {"tinyroberta": {"backend": "jax"}}}, "readers.tinyroberta.backend"),
        ({"datasets": {"mine": {"cap": 5}}}, "datasets.mine needs exactly one of"),
        ({"datasets": {"mine": {"attack": "shout"}}}, "datasets.mine.attack"),
        ({"datasets": {"../up": {"path": "x"}}}, "does not match"),
        ({"original": "perturb_question"}, "original is"),
        ({"paper": {"features": {"pooled": "sp+x"}}}, 'names "x"'),
        ({"paper": {"manual_grid": {"feature_sets": ["A"]}}}, "belong in representation_grid"),
        ({"readers": {"tinyroberta": {"fine_tune": {"datasets": ["sample"]}}}}, "role fine_tuning"),
        ({"datasets": {"perturb_question": {"role": "fine_tuning"}}}, "and `of`"),
        (
            {"datasets": {"perturb_question": {"role": "fine_tuning", "of": "sample"}}},
            'of is "sample"',
        ),
        ({"paper": 3}, "paper: 3 is not"),
        ({"data_dir": "nowhere"}, 'data_dir is "nowhere"'),
    ],
)
def test_a_wrong_setting_is_refused_by_name(config, message):
    with pytest.raises(SpanrankError, match=message):
        load_settings(ROOT, config)


def test_text_from_the_command_line_gets_its_type():
    settings = load_settings(
        ROOT,
        {
            "features": {"temperature": "2", "k": "5"},
            "readers": {"mine": {"model": "007", "abstain": "false"}},
            "datasets": {"perturb_answer": "null", "sample": {"cap": "50"}},
        },
    )
    assert settings["features"] == {"temperature": 2.0, "k": 5}
    assert [(r["model"], r["abstain"]) for r in settings["readers"].values()] == [("007", False)]
    assert settings["datasets"]["sample"]["cap"] == 50
    assert "perturb_answer" not in settings["datasets"]


@pytest.mark.parametrize("name", ["squad2-dev.json.gz", "dev-v2.0.json", "dev-v2.0.json.gz", None])
def test_a_file_in_data_dir_is_taken_before_a_download(tmp_path, name):
    (tmp_path / (name or "other.json")).touch()
    entry = load_settings(ROOT, {"preset": "laptop"})["datasets"]["squad2-dev"]
    (found,) = raw_files("squad2-dev", entry, data_dir=tmp_path, raw=Path("raw"), workflow=ROOT)
    assert found == (tmp_path / name if name else Path("raw/downloads/squad2-dev/dev-v2.0.json"))
