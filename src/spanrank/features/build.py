"""Turn one reader's dump of one data set into the paper's labelled feature matrix."""

from collections.abc import Sequence
from importlib import import_module

import numpy as np
import pyarrow as pa

from spanrank.data.candidate_store import CANDIDATES, load_readings
from spanrank.data.example_store import load_examples
from spanrank.data.files import StrPath
from spanrank.data.pairing import check_same_questions
from spanrank.data.splits import group_names
from spanrank.features.batch import Batch
from spanrank.features.labels import label_question
from spanrank.features.matrix import FEATURES, GROUP_PREFIX
from spanrank.features.sets import GROUP_MODULES


def write_features(
    dataset: StrPath, shards: Sequence[StrPath], output: StrPath, *, k: int, temperature: float
) -> None:
    examples = load_examples(dataset)
    readings = list(load_readings(shards, states=True))
    check_same_questions(examples, [reading.id for reading in readings], shards)
    reader = CANDIDATES.header(shards[0])["reader"]
    ranked = [reading.ranked(k, abstain=reader["abstain"]) for reading in readings]
    batch = Batch(
        examples=examples,
        readings=readings,
        ranked=ranked,
        k=k,
        temperature=temperature,
        layers=reader["layers"],
    )
    rows = zip(examples, readings, ranked, strict=True)
    table = pa.Table.from_pylist([label_question(*row, k) for row in rows])
    table = table.append_column("group", [group_names(examples)])
    for module, names in GROUP_MODULES.items():
        for name in names:
            matrix = import_module(module).GROUPS[name](batch).astype(np.float32)
            column = pa.FixedSizeListArray.from_arrays(matrix.ravel(), matrix.shape[1])
            table = table.append_column(GROUP_PREFIX + name, column)
    FEATURES.write(output, table, {"reader": reader, "k": k, "temperature": temperature})
