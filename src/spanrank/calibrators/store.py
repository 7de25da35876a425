"""A calibrator on disk: a folder with a JSON card and boosters in XGBoost's own format."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import xgboost

from spanrank.data.files import StrPath, atomic_path, check_format, read_json, write_json
from spanrank.errors import SpanrankError

FORMAT_VERSION = 1
CARD = "card.json"


def save_calibrator(
    folder: StrPath, card: Mapping[str, Any], boosters: Mapping[str, xgboost.Booster]
) -> None:
    with atomic_path(folder) as scratch:
        scratch.mkdir()
        for name, booster in boosters.items():
            booster.save_model(scratch / f"{name}.ubj")
        stamp = {"format": "calibrator", "version": FORMAT_VERSION, "boosters": list(boosters)}
        write_json(scratch / CARD, {**stamp, **card})


def is_calibrator(folder: Path) -> bool:
    """Say whether the folder holds a calibrator and nothing else."""
    if not (folder / CARD).is_file():
        return False
    return all(file.name == CARD or file.suffix == ".ubj" for file in folder.iterdir())


def load_calibrator(folder: StrPath) -> tuple[dict[str, Any], dict[str, xgboost.Booster]]:
    if not Path(folder, CARD).is_file():
        raise SpanrankError(f"{folder} is not a calibrator: it has no {CARD}. Check the path.")
    card = read_json(Path(folder, CARD))
    check_format(folder, card, "calibrator", FORMAT_VERSION)
    boosters = {}
    for name in card["boosters"]:
        file = Path(folder, f"{name}.ubj")
        try:
            boosters[name] = xgboost.Booster({"nthread": 1}, model_file=file)
        except xgboost.core.XGBoostError as error:
            raise SpanrankError(f"{file} is missing or damaged. Fit it again.") from error
    return card, boosters
