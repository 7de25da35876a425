"""Fit the paper's classifier on several feature sets, from matrices that are loaded once."""

from collections.abc import Mapping

from spanrank.calibrators.paper import fit_classifier
from spanrank.calibrators.store import save_calibrator
from spanrank.data.files import StrPath
from spanrank.features.matrix import stack
from spanrank.features.sets import group_orders, groups_of
from spanrank.progress import track
from spanrank.study.sampling import Sampling


def fit_feature_sets(
    features: Mapping[str, StrPath],
    folders: Mapping[str, StrPath],
    sampling: Sampling,
    *,
    orders: int,
    rounds: int,
    learning_rate: float,
) -> None:
    """`features` are files by data set; `folders` are outputs by feature set."""
    parts = sampling.training(features, {group for name in folders for group in groups_of(name)})
    rows = stack(parts.values())
    for feature_set, folder in track(folders.items(), "fits", len(folders), unit="set"):
        orderings = group_orders(feature_set, orders, sampling.seed)
        boosters = {
            f"order-{n}": fit_classifier(rows, groups, rounds=rounds, learning_rate=learning_rate)
            for n, groups in enumerate(orderings)
        }
        card = {
            "method": "paper",
            "reader": rows.header["reader"],
            "settings": {
                "k": rows.header["k"],
                "temperature": rows.header["temperature"],
                "rounds": rounds,
                "learning_rate": learning_rate,
            },
            "orders": orderings,
            "split": sampling.split,
            "train_rows": {name: len(part.questions) for name, part in parts.items()},
        }
        save_calibrator(folder, card, boosters)
