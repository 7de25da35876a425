"""InvalidateAnswer: the answer's sentence goes and a distractor comes, so no answer is left."""

import re
from collections.abc import Iterator, Sequence

from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.distractors.editing import Passage, holds
from spanrank.attacks.distractors.lexicon import content_words
from spanrank.attacks.distractors.phrases import Kind
from spanrank.attacks.distractors.runner import run_recipe
from spanrank.attacks.distractors.skips import Reason, Unfit
from spanrank.attacks.distractors.writer import Writer
from spanrank.data.example import Example
from spanrank.data.sentences import sentence_spans

# The share of the question's words at which a remaining sentence may answer it.
_SHARE_ALONE = 0.75
_SHARE_FOR_EXPLANATION = 0.5  # Many wordings answer "why", so the gold words tell little.
_SHARE_WITH_ANSWER_WORD = 0.5


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    return run_recipe("invalidate_answer", _recipe, sources, pool, settings)


def _recipe(passage: Passage, writer: Writer) -> Passage:
    remainder = passage.without_answers()
    if not remainder.text:
        raise Unfit(Reason.NOTHING_REMAINS)
    [sentence] = writer.with_fake_answer(1, widely=True)
    attacked = remainder.with_sentence(sentence, writer.rng)
    if any(holds(attacked.text, text) for text in _giveaways(writer)):
        raise Unfit(Reason.GOLD_REMAINS)
    if _hints_at_gold(remainder.text, writer.source):
        raise Unfit(Reason.GOLD_REMAINS)
    if _may_still_answer(remainder.text, writer.source):
        raise Unfit(Reason.EVIDENCE_REMAINS)
    return attacked


def _hints_at_gold(text: str, source: Example) -> bool:
    """Whether a gold is there in another spelling, or as a name's words that the question lacks."""
    asked = content_words(source.question)
    names = content_words(" ".join(re.findall(r"\b[A-Z]\w+", text)))
    letters = re.sub(r"\W", "", text.lower())
    for gold in source.gold_texts:
        joined = re.sub(r"\W", "", gold.lower())
        if len(joined) > 8 and joined.isalpha() and joined[:-1] in letters:
            return True
        own = content_words(gold) - asked
        if own and not gold.islower() and 2 * len(own & names) >= len(own):
            return True
    return False


def _may_still_answer(text: str, source: Example) -> bool:
    """Whether a sentence has most of the question's words, or some and a word of the answer."""
    asked = content_words(source.question)
    gold = content_words(" ".join(source.gold_texts)) - asked
    asks_why = re.search(r"\bwhy\b|^how (?:did|do|does)\b", source.question, re.IGNORECASE)
    alone = _SHARE_FOR_EXPLANATION if asks_why else _SHARE_ALONE
    for start, end in sentence_spans(text):
        words = content_words(text[start:end])
        share = len(asked & words) / max(len(asked), 1)
        if share >= (_SHARE_WITH_ANSWER_WORD if gold & words else alone):
            return True
    return False


def _giveaways(writer: Writer) -> list[str]:
    """Return the gold texts, and the shorter forms that would answer as well."""
    surnames = [phrase.text.split()[-1] for phrase in writer.gold if phrase.kind is Kind.PERSON]
    return [*writer.source.gold_texts, *(phrase.text for phrase in writer.gold), *surnames]
