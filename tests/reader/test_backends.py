import numpy as np
import pytest
import torch
from builders import example
from transformers import AutoModel, AutoModelForQuestionAnswering, AutoTokenizer

from spanrank.answering.readers import ReaderChoice
from spanrank.data.hub import fetch_model
from spanrank.errors import SpanrankError
from spanrank.reader.prepare import prepare_reader
from spanrank.reader.reader import Reader

ROBERTA, DISTILBERT = (
    "deepset/tinyroberta-squad2",
    "distilbert/distilbert-base-cased-distilled-squad",
)


@pytest.fixture(scope="module", params=[ROBERTA, DISTILBERT])
def torch_reader(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("torch") / "reader"
    prepare_reader(folder, model=request.param, revision=None, backend="torch", precision="float32")
    return Reader(folder, device="cpu")


@pytest.fixture(scope="module")
def examples(sample):
    return sample[::50]  # Of different lengths, so that a batch is padded.


def assert_alike(readings, others, tolerance=1e-3):
    for one, other in zip(readings, others, strict=True):
        assert [span[:3] for span in one.spans[:5]] == [span[:3] for span in other.spans[:5]]
        assert one.spans[0].score == pytest.approx(other.spans[0].score, abs=tolerance)
        assert one.no_answer.score == pytest.approx(other.no_answer.score, abs=tolerance)
        np.testing.assert_allclose(one.states, other.states, atol=tolerance)


def test_only_a_reader_trained_on_unanswerable_questions_abstains(torch_reader):
    assert torch_reader.abstain == (torch_reader.card["model"] == ROBERTA)


def test_a_padded_batch_gives_the_states_of_reading_one_at_a_time(torch_reader, examples):
    source = fetch_model(torch_reader.card["model"])
    tokenizer = AutoTokenizer.from_pretrained(source)
    model = AutoModelForQuestionAnswering.from_pretrained(source)
    for one, reading in zip(examples, torch_reader.read(examples), strict=True):
        with torch.no_grad():
            inputs = tokenizer(one.question, one.context, return_tensors="pt")
            output = model(**inputs, output_hidden_states=True)
        layers = torch.cat(output.hidden_states).mean(1)
        expected = torch.stack([layers[0], layers[-1], layers.mean(0)])
        np.testing.assert_allclose(reading.states, expected, atol=1e-4)
        no_answer = output.start_logits[0, 0] + output.end_logits[0, 0]
        assert reading.no_answer.score == pytest.approx(no_answer.item(), abs=1e-3)


def test_onnx_agrees_with_pytorch(torch_reader, examples):
    onnx = ReaderChoice(model=torch_reader.card["model"], precision="float32").open()
    assert_alike(onnx.read(examples), torch_reader.read(examples))


def test_a_batch_that_runs_out_of_memory_is_split(torch_reader, examples, monkeypatch):
    expected, whole = list(torch_reader.read(examples)), torch_reader.backend._score_batch

    def small_memory(batch, *rest):
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return whole(batch, *rest)

    monkeypatch.setattr(torch_reader.backend, "_score_batch", small_memory)
    assert_alike(torch_reader.read(examples), expected)


def test_int8_answers_do_not_depend_on_company_order_or_threads(int8_reader, examples):
    together = list(int8_reader.read(examples[::-1]))[::-1]
    one_thread = ReaderChoice(model=ROBERTA, threads=1).open()
    assert_alike(together, [next(one_thread.read([one])) for one in examples], tolerance=0)


def test_half_precision_gives_no_nan():
    (reading,) = ReaderChoice(model=ROBERTA, precision="bfloat16").open().read([example()])
    assert reading.spans[0].text == "Ann Lee"
    assert np.isfinite([*reading.states.ravel(), *(span.score for span in reading.spans)]).all()


def test_a_model_with_no_trained_head_is_refused(tmp_path):
    source = fetch_model(DISTILBERT)
    AutoModel.from_pretrained(source, n_layers=1).save_pretrained(tmp_path / "base")
    AutoTokenizer.from_pretrained(source).save_pretrained(tmp_path / "base")
    with pytest.raises(SpanrankError, match="no trained QA head"):
        ReaderChoice(model=str(tmp_path / "base")).open()


def test_a_tokenizer_with_no_offsets_is_refused(tmp_path):
    from transformers import ByT5Tokenizer

    model = AutoModelForQuestionAnswering.from_pretrained(fetch_model(ROBERTA), num_hidden_layers=1)
    model.save_pretrained(tmp_path)
    ByT5Tokenizer().save_pretrained(tmp_path)
    with pytest.raises(SpanrankError, match="no character offsets"):
        ReaderChoice(model=str(tmp_path)).open()


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no GPU")
def test_asking_for_a_missing_gpu_fails_at_once():
    with pytest.raises(SpanrankError, match="asked for a GPU"):
        ReaderChoice(model=ROBERTA, device="cuda").open()
