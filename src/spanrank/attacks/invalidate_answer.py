"""InvalidateAnswer: the answer's sentence goes and a distractor comes, so no answer is left."""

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


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    return run_recipe("invalidate_answer", _recipe, sources, pool, settings)


def _recipe(passage: Passage, writer: Writer) -> Passage:
    remainder = passage.without_answers()
    if not remainder.text:
        raise Unfit(Reason.NOTHING_REMAINS)
    [sentence] = writer.with_fake_answer(1)
    attacked = remainder.with_sentence(sentence, writer.rng)
    if any(holds(attacked.text, text) for text in _giveaways(writer)):
        raise Unfit(Reason.GOLD_REMAINS)
    if _may_still_answer(remainder.text, writer.source):
        raise Unfit(Reason.EVIDENCE_REMAINS)
    return attacked


def _may_still_answer(text: str, source: Example) -> bool:
    """Whether a sentence has most of the question's words, or half and a word of the answer."""
    asked = content_words(source.question)
    gold = content_words(" ".join(source.gold_texts)) - asked
    for start, end in sentence_spans(text):
        words = content_words(text[start:end])
        share = len(asked & words) / max(len(asked), 1)
        if share >= (0.5 if gold & words else 0.75):
            return True
    return False


def _giveaways(writer: Writer) -> list[str]:
    """Return the gold texts, and the shorter forms that would answer as well."""
    surnames = [phrase.text.split()[-1] for phrase in writer.gold if phrase.kind is Kind.PERSON]
    return [*writer.source.gold_texts, *(phrase.text for phrase in writer.gold), *surnames]
