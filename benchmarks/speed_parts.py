"""What speed.py measures besides its contenders: the machine's limit, and spanrank's parts."""

import json
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from spanrank.answering.setup import READY_CALIBRATOR
from spanrank.calibrators.ranker import load_ranker
from spanrank.data.candidate import Reading
from spanrank.data.candidate_store import save_readings
from spanrank.data.example import Example
from spanrank.data.hub import fetch_model
from spanrank.data.sentences import sentence_spans
from spanrank.data.words import index_passage
from spanrank.evaluation.squad import answer_words
from spanrank.features.slate_build import build_slates
from spanrank.reader.reader import Reader
from spanrank.reader.reread import reread

_ROWS, _INNER, _COLUMNS, _REPEATS = 384, 768, 3072, 100


def matmul_rate(precision: str, threads: int) -> float:
    """Return multiplications a second, with every thread on a product of a layer's size."""
    operator, left, right, result = {
        "float32": ("MatMul", np.float32, np.float32, TensorProto.FLOAT),
        "int8": ("MatMulInteger", np.uint8, np.int8, TensorProto.INT32),
    }[precision]
    inputs = {"x": np.ones((_ROWS, _INNER), left)}
    graph = helper.make_graph(
        [helper.make_node(operator, ["x", "w"], ["y"])],
        "product",
        [helper.make_tensor_value_info("x", helper.np_dtype_to_tensor_dtype(np.dtype(left)), None)],
        [helper.make_tensor_value_info("y", result, None)],
        [numpy_helper.from_array(np.ones((_INNER, _COLUMNS), right), "w")],
    )
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    started = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(lambda _: session.run(None, inputs)[0].size, range(_REPEATS * threads)))
    return _ROWS * _INNER * _COLUMNS * _REPEATS * threads / (time.perf_counter() - started)


def multiplications(model: str, reader: Reader, examples: Sequence[Example]) -> int:
    """Count those of one pass of a BERT-like encoder over each window's real tokens."""
    config = json.loads((fetch_model(model) / "config.json").read_text())
    width, inner = config["hidden_size"], config["intermediate_size"]
    windows = (w for e in examples for w in reader._cutter.cut(e.question, e.context)[0])
    lengths = [len(window.ids) for window in windows]
    return config["num_hidden_layers"] * sum(
        tokens * width * (4 * width + 2 * inner + 2 * tokens) for tokens in lengths
    )


def model_share(reader: Reader, examples: Sequence[Example]) -> tuple[float, list[Reading]]:
    """Dump on one thread, and return the share of the time spent inside ONNX Runtime."""
    run, in_model = onnxruntime.InferenceSession.run, 0.0

    def timed_run(*arguments: object) -> object:
        nonlocal in_model
        started = time.perf_counter()
        outputs = run(*arguments)
        in_model += time.perf_counter() - started
        return outputs

    list(reader.read(examples[-1:]))
    with mock.patch.object(onnxruntime.InferenceSession, "run", timed_run):
        started = time.perf_counter()
        readings = list(reader.read(examples))
        with tempfile.TemporaryDirectory() as work:
            save_readings(Path(work, "shard.parquet"), readings, reader.identity)
        return in_model / (time.perf_counter() - started), readings


def ranking_rate(reader: Reader, examples: Sequence[Example], readings: Sequence[Reading]) -> float:
    """From readings to ranked answers with a confidence, with nothing remembered of a passage."""
    ranker, card = load_ranker(READY_CALIBRATOR)
    ranker.booster.set_param("nthread", 1)
    rereads = reread(reader, examples, readings)
    unlabelled = [replace(example, answers=None) for example in examples]
    seconds = []
    for _ in range(9):
        for cached in (sentence_spans, index_passage, answer_words):
            cached.cache_clear()
        started = time.perf_counter()
        slates = build_slates(unlabelled, readings, rereads, card["settings"]["k"])
        ranker.rank(slates, must_answer=False)
        seconds.append(time.perf_counter() - started)
    return len(examples) / float(np.median(seconds))
