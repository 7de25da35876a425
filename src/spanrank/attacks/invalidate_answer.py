"""InvalidateAnswer: the answer's sentence goes and a distractor comes, so no answer is left."""

from collections.abc import Iterator, Sequence

from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.distractors.editing import Passage, holds
from spanrank.attacks.distractors.kinds import Kind
from spanrank.attacks.distractors.remainder import hints_at_gold, may_still_answer
from spanrank.attacks.distractors.runner import run_recipe
from spanrank.attacks.distractors.skips import Reason, Unfit
from spanrank.attacks.distractors.writer import Writer
from spanrank.data.example import Example


def attack(
    sources: Sequence[Example], pool: Sequence[Example], settings: AttackSettings
) -> Iterator[Example | Skip]:
    return run_recipe("invalidate_answer", _recipe, sources, pool, settings)


def _recipe(passage: Passage, writer: Writer) -> Passage:
    remainder = passage.without_answers()
    if not remainder.text:
        raise Unfit(Reason.NOTHING_REMAINS)
    giveaways = _giveaways(writer)
    if any(holds(remainder.text, text) for text in giveaways):
        raise Unfit(Reason.GOLD_REMAINS)
    if hints_at_gold(remainder.text, writer.source.question, writer.gold):
        raise Unfit(Reason.GOLD_REMAINS)
    if may_still_answer(remainder.text, writer.source.question, writer.gold, writer.parser.vocab):
        raise Unfit(Reason.EVIDENCE_REMAINS)
    [sentence] = writer.with_fake_answer(1, decisively=True)
    attacked = remainder.with_sentence(sentence, writer.rng)
    if any(holds(attacked.text, text) for text in giveaways):
        raise Unfit(Reason.HOLDS_GOLD)
    return attacked


def _giveaways(writer: Writer) -> list[str]:
    """Return the gold texts, and the shorter forms that would answer as well."""
    surnames = [phrase.text.split()[-1] for phrase in writer.gold if phrase.kind is Kind.PERSON]
    return [*writer.source.gold_texts, *(phrase.text for phrase in writer.gold), *surnames]
