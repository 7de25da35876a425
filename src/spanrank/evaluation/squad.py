"""Exact match and F1, as the official SQuAD 2.0 script defines them."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from spanrank.data.example import Example

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")


@lru_cache(maxsize=4096)
def answer_words(text: str) -> tuple[str, ...]:
    return tuple(_ARTICLE.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split())


def score_answer(prediction: str, golds: Sequence[str]) -> tuple[float, float]:
    """Return EM and F1, from 0 to 1, against the kindest gold. No golds means "no answer"."""
    predicted = answer_words(prediction)
    wanted = {words for words in map(answer_words, golds) if words} or {()}
    if predicted in wanted:
        return 1.0, 1.0
    return 0.0, max(_overlap_f1(predicted, words) for words in wanted)


def _overlap_f1(predicted: Sequence[str], gold: Sequence[str]) -> float:
    if set(predicted).isdisjoint(gold):
        return 0.0
    shared = (Counter(predicted) & Counter(gold)).total()
    precision, recall = shared / len(predicted), shared / len(gold)
    return 2 * precision * recall / (precision + recall)


def score_predictions(
    examples: Iterable[Example], predictions: Mapping[str, str]
) -> dict[str, float]:
    """Return the official script's figures under its names. A missing prediction is wrong."""
    scores: dict[str, list[tuple[float, float]]] = {"": [], "HasAns_": [], "NoAns_": []}
    missing = 0
    for example in examples:
        prediction = predictions.get(example.id)
        missing += prediction is None
        score = (0.0, 0.0) if prediction is None else score_answer(prediction, example.gold_texts)
        scores[""].append(score)
        scores["HasAns_" if example.answers else "NoAns_"].append(score)
    figures: dict[str, float] = {}
    for prefix, pairs in scores.items():
        if pairs:
            figures[f"{prefix}exact"] = 100.0 * sum(em for em, _ in pairs) / len(pairs)
            figures[f"{prefix}f1"] = 100.0 * sum(f1 for _, f1 in pairs) / len(pairs)
            figures[f"{prefix}total"] = len(pairs)
    return {**figures, "missing": missing}
