"""Turn a Hugging Face model into a checked folder that a back end loads with no network."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from spanrank.data.example import fingerprint
from spanrank.data.files import StrPath, atomic_path, sha256_of, write_json
from spanrank.data.hub import fetch_model, revision_of
from spanrank.errors import SpanrankError
from spanrank.reader.pooled_model import PooledModel, hidden_layers

_PRECISIONS = {"onnx": ("int8", "float32"), "torch": ("float32", "float16", "bfloat16")}

_PROBE_PASSAGE = (
    "The ferry Marigold was built in Leith in 1911. She carried coal and mail to the islands "
    "until 1938, when Agnes Holt bought her for 900 pounds."
)
_UNANSWERABLE_PROBES = (
    "When did the ferry Primrose sink?",
    "Who built the lighthouse in 1850?",
    "How much did Thomas Reed pay for the farm?",
    "Where was the cathedral's organ made?",
    "What did the railway carry to the capital after 1960?",
)


def prepare_reader(
    folder: StrPath, *, model: str, revision: str | None, backend: str, precision: str
) -> None:
    """Write the weights, `tokenizer.json` and `reader.json`, the card that describes them."""
    if precision not in _PRECISIONS[backend]:
        raise SpanrankError(
            f"The {backend} back end has no precision {precision}. "
            f"Use one of: {', '.join(_PRECISIONS[backend])}."
        )
    source = fetch_model(model, revision)
    network, tokenizer = _load_checked(source, model, backend)
    uses_type_ids = "token_type_ids" in tokenizer.model_input_names
    sample = tokenizer(_UNANSWERABLE_PROBES[0], _PROBE_PASSAGE, return_tensors="pt")
    card = {
        "format": "reader",
        "version": 1,
        "model": model,
        "revision": revision_of(source),
        "backend": backend,
        "precision": precision,
        "layers": len(hidden_layers(network(**sample, output_hidden_states=True))) - 1,
        "max_tokens": most_tokens(network, tokenizer),
        "cls_id": tokenizer.cls_token_id,
        "uses_type_ids": uses_type_ids,
        "abstains": _abstains(network, tokenizer),
    }
    with atomic_path(folder) as scratch:
        scratch.mkdir()
        if backend == "onnx":
            names = ["input_ids", *(["token_type_ids"] if uses_type_ids else [])]
            _export(network, {n: sample[n] for n in names}, scratch / "model.onnx", precision)
        else:
            network.save_pretrained(scratch)
        tokenizer.backend_tokenizer.save(str(scratch / "tokenizer.json"))
        card["files"] = fingerprint(*map(sha256_of, sorted(scratch.iterdir())))
        write_json(scratch / "reader.json", card)


def _load_checked(source: Path, name: str, backend: str) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(source)
        network, loading = AutoModelForQuestionAnswering.from_pretrained(
            source,
            dtype=torch.float32,
            output_loading_info=True,
            # ONNX Runtime fuses the plain form of attention itself.
            attn_implementation="eager" if backend == "onnx" else None,
        )
    except (OSError, ValueError) as error:
        raise SpanrankError(
            f'"{name}" does not load as an extractive QA model ({str(error).splitlines()[0]}). '
            "Choose a model that AutoModelForQuestionAnswering loads."
        ) from error
    if loading["missing_keys"]:
        raise SpanrankError(
            f'"{name}" has no trained QA head: it lacks {min(loading["missing_keys"])}. '
            "Choose a model that was fine-tuned for extractive question answering."
        )
    if not getattr(tokenizer, "is_fast", False):
        raise SpanrankError(
            f'The tokenizer of "{name}" gives no character offsets, so spans cannot be placed in '
            "the passage. Choose a model with a fast tokenizer (a tokenizer.json)."
        )
    return network.eval(), tokenizer


def most_tokens(network: Any, tokenizer: Any) -> int:
    positions = getattr(network.config, "max_position_embeddings", -1)
    # RoBERTa's family numbers its positions from just after the padding index.
    padding = getattr(getattr(network.base_model, "embeddings", None), "padding_idx", None)
    positions -= 0 if padding is None else padding + 1
    return int(min(tokenizer.model_max_length, positions if positions > 0 else 2**31))


@torch.inference_mode()
def _abstains(network: Any, tokenizer: Any) -> bool:
    """Say whether the model was trained to abstain. Its files do not tell, so it is asked."""
    abstentions = 0
    for question in _UNANSWERABLE_PROBES:
        inputs = tokenizer(question, _PROBE_PASSAGE, return_tensors="pt")
        output = network(**inputs)
        first = (inputs["input_ids"][0] == (tokenizer.cls_token_id or 0)).int().argmax()
        abstentions += output.start_logits.argmax() == first == output.end_logits.argmax()
    return bool(abstentions > len(_UNANSWERABLE_PROBES) / 2)


def _export(network: Any, sample: dict[str, torch.Tensor], path: Path, precision: str) -> None:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    with tempfile.TemporaryDirectory(dir=path.parent) as work, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exported = path if precision == "float32" else Path(work, path.name)
        torch.onnx.export(
            PooledModel(network).eval(),
            tuple(sample.values()),
            str(exported),
            input_names=list(sample),
            output_names=["logits", "states"],
            dynamic_axes={name: {1: "tokens"} for name in [*sample, "logits"]},
            opset_version=17,
            dynamo=False,
        )
        if precision == "int8":
            # The reduced range keeps 16-bit sums from saturating on processors without VNNI.
            quantize_dynamic(
                exported,
                path,
                op_types_to_quantize=["MatMul"],
                per_channel=True,
                reduce_range=True,
                weight_type=QuantType.QInt8,
            )
