"""The metrics that a table or a figure is made from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from spanrank.data.files import StrPath, check_format, read_json
from spanrank.report.names import module_of
from spanrank.report.table import Gain, Table

Record = dict[str, Any]


@dataclass(frozen=True)
class Metrics:
    records: list[Record]
    original: str
    readers: dict[str, dict[str, Any]]  # What each name stands for.

    def where(self, **wanted: object) -> list[Record]:
        return [r for r in self.records if all(r.get(k) == v for k, v in wanted.items())]

    def values(self, key: str) -> list[Any]:
        return list(dict.fromkeys(record[key] for record in self.records if key in record))

    @property
    def profiles(self) -> list[Record]:
        """The reader alone on whole data sets, with each set's readers side by side."""
        datasets = self.values("dataset")
        profiles = (record for record in self.records if "origin" in record)
        return sorted(profiles, key=lambda record: datasets.index(record["dataset"]))

    def on_original(self, record: Record) -> Record | None:
        """Return the same model's record on the original's test rows."""
        keys = ("reader", "method", "split", "setting", "dataset", "features")
        model = {key: record[key] for key in keys}
        return next(iter(self.where(**model, tested_on=self.original)), None)


def load_metrics(paths: Iterable[StrPath], original: str) -> Metrics:
    records, readers = [], {}
    for path in paths:
        content = read_json(path)
        check_format(path, content, "metrics", 1)
        records += content["records"]
        readers[records[-1]["reader"]] = content["reader"]
    return Metrics(records, original, readers)


def build_table(name: str, metrics: Metrics, notes: Mapping[str, str]) -> Table:
    """`notes` are the config's remarks on data sets; those in the table are added under it."""
    table: Table = import_module(module_of(name)).build(metrics)
    shown = {*metrics.values("dataset"), *metrics.values("tested_on")}
    readers = [
        f"Reader {reader}: {card['model']} at {card['revision'][:8]}, {card['precision']}."
        for reader, card in metrics.readers.items()
    ]
    remarks = [f"{dataset}: {note}" for dataset, note in notes.items() if dataset in shown]
    return replace(table, notes=[*table.notes, *remarks, *readers])


def gain_of(record: Record, measure: str = "f1") -> Gain:
    return Gain(*(record[f"{measure}_gain{end}"] for end in ("", "_low", "_high")))


def train_rows(record: Record) -> int:
    return sum(record["train_rows"].values())
