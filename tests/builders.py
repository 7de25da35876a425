"""Small examples and readings whose right answers can be checked on paper."""

import numpy as np

from spanrank.data.candidate import Candidate, Reading
from spanrank.data.example import Answer, Example

READER = {
    "model": "a/model",
    "revision": "0" * 40,
    "precision": "float32",
    "layers": 2,
    "abstain": True,
}


def example(id="q", question="Who wrote it?", context="Ann Lee wrote it.", gold=None, **fields):
    answers = (Answer(gold, context.index(gold)),) if gold else ()
    return Example(id=id, question=question, context=context, answers=answers, **fields)


def span(context, text, score):
    start = context.index(text)
    return Candidate(text, start, start + len(text), score / 2, score / 2)


def reading(of, scores, no_answer=0.0, states=None):
    """`scores` maps span texts to scores, best first."""
    return Reading(
        id=of.id,
        spans=tuple(span(of.context, text, score) for text, score in scores.items()),
        no_answer=Candidate("", 0, 0, no_answer / 2, no_answer / 2),
        states=np.ones((3, 4), np.float32) if states is None else np.float32(states),
    )


def small_encoder(folder, dropout=0.1):
    """Save a RoBERTa of one thin layer, with random weights and no QA head."""
    import transformers

    transformers.set_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    dropouts = {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": dropout}
    config = transformers.RobertaConfig(
        num_hidden_layers=1, max_position_embeddings=514, **sizes, **dropouts
    )
    transformers.RobertaModel(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained("deepset/tinyroberta-squad2").save_pretrained(folder)
    return folder
