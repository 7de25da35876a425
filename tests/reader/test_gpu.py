"""The GPU path against the CPU's. The models have random weights, so no network is needed."""

import random

import numpy as np
import pytest
import torch
import transformers
from builders import example
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from spanrank.attacks.rewording.generator import Generator, Request
from spanrank.reader.prepare import prepare_reader
from spanrank.reader.reader import Reader

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")

WORDS = [f"w{n}" for n in range(200)]
EXAMPLES = [
    example(str(n), "w1 w2 w3", " ".join(random.Random(n).choices(WORDS, k=20 + 9 * n)))
    for n in range(100)
]


def saved(folder, model):
    vocabulary = {word: n for n, word in enumerate(["<s>", "<pad>", "</s>", "<unk>", *WORDS])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    specials = {"cls_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>"}
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **specials)
    wrapped.save_pretrained(folder)
    model.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gpu")
    torch.manual_seed(0)
    config = transformers.RobertaConfig(
        vocab_size=204, num_hidden_layers=2, max_position_embeddings=514
    )
    model = str(saved(folder / "model", transformers.RobertaForQuestionAnswering(config)))

    def open_reader(device, precision="float32"):
        prepare_reader(
            folder / precision, model=model, revision=None, backend="torch", precision=precision
        )
        return Reader(folder / precision, device=device, threads=4)

    return open_reader


def best_scores(readings):
    return [[span.score for span in reading.spans[:10]] for reading in readings]


@pytest.mark.parametrize(
    ("precision", "tolerance"), [("float32", 1e-4), ("float16", 0.02), ("bfloat16", 0.1)]
)
def test_the_gpu_agrees_with_the_cpu(reader, precision, tolerance):
    cpu, gpu = list(reader("cpu").read(EXAMPLES)), list(reader("cuda", precision).read(EXAMPLES))
    np.testing.assert_allclose(best_scores(gpu), best_scores(cpu), atol=tolerance)
    same = [(a, b) for a, b in zip(cpu, gpu, strict=True) if a.spans[0][:3] == b.spans[0][:3]]
    assert len(same) >= (100 if precision == "float32" else 85)  # Random weights make near ties.
    for on_cpu, on_gpu in same[:30]:
        np.testing.assert_allclose(on_gpu.states, on_cpu.states, atol=tolerance)


def test_a_batch_too_large_for_the_card_is_split(reader, caplog):
    gpu = reader("cuda")
    expected = best_scores(gpu.read(EXAMPLES))
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + 300 * 2**20
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        np.testing.assert_allclose(best_scores(gpu.read(EXAMPLES)), expected, atol=1e-4)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert "ran out of memory" in caplog.text


def test_rewording_searches_on_the_gpu(tmp_path):
    torch.manual_seed(0)
    ids = {"decoder_start_token_id": 1, "pad_token_id": 1, "eos_token_id": 2}
    config = transformers.T5Config(vocab_size=24, num_layers=2, **ids)
    model = transformers.T5ForConditionalGeneration(config)
    model.lm_head.weight.data *= 0.01  # Nearly even odds, so that the search finds swaps.
    folder = saved(tmp_path, model)
    texts = [" ".join(WORDS[n % 7 : n % 7 + 4 + n % 5]) for n in range(100)]
    swapped = {text: [text.replace(text.split()[1], WORDS[16])] for text in texts}

    def drafts():
        requests = [Request(text, text, swapped[text], [], random.Random(text)) for text in texts]
        return Generator(folder, "cuda", threads=1)(requests, width=2)

    first = drafts()
    assert any(first)
    assert first == drafts()
