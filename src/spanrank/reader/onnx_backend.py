"""ONNX Runtime on the CPU, in float32 or int8."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import onnxruntime

from spanrank.reader.backend import WindowScores
from spanrank.reader.decoding import best_spans
from spanrank.reader.windows import Window


class OnnxBackend:
    """Reads one window a call, on one thread a call.

    int8 scales activations over all that a call holds, so in a batch the other rows would change
    an answer. Parallel calls are also quicker than one call on several threads, and give the
    same bytes for any number of threads.
    """

    def __init__(self, model: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(model), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._threads = threads
        self.windows_at_once = 32 * threads

    def score(self, windows: Sequence[Window], *, longest: int, top: int) -> list[WindowScores]:
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(partial(self._score_one, longest=longest, top=top), windows))

    def _score_one(self, window: Window, *, longest: int, top: int) -> WindowScores:
        inputs = {"input_ids": window.ids[None], "token_type_ids": window.type_ids[None]}
        (logits,), (states,) = self._session.run(None, {n: inputs[n] for n in self._inputs})
        passage = logits[window.passage_at : window.passage_at + len(window.offsets)]
        tokens, span_logits = best_spans(passage, longest=longest, top=top)
        return WindowScores(tokens, span_logits, logits[window.no_answer_at].copy(), states.copy())


def load(folder: Path, card: Mapping[str, Any], *, device: str, threads: int) -> OnnxBackend:
    return OnnxBackend(folder / "model.onnx", threads)
