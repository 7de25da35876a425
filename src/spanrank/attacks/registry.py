"""The attacks by name. Each is the function `attack` of the module with that name."""

from importlib import import_module
from pathlib import Path

from spanrank.attacks.base import Attack
from spanrank.errors import SpanrankError

DISTRACTOR_ATTACKS = (
    "add_sent_diverse",
    "add_k_sent_diverse",
    "add_answer_position",
    "invalidate_answer",
)
REWORDING_ATTACKS = ("perturb_answer", "perturb_question")
ATTACKS = DISTRACTOR_ATTACKS + REWORDING_ATTACKS

REWORDING_MODEL = "google/flan-t5-base"
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def _module(name: str) -> str:
    if name not in ATTACKS:
        raise SpanrankError(f'There is no attack "{name}". Use one of: {", ".join(ATTACKS)}.')
    return f"spanrank.attacks.{name}"


def attack_code(name: str) -> list[str | Path]:
    """Return the attack's module and the word lists that it reads, for `code_hash`."""
    word_lists = Path(__file__).parent.glob("distractors/wordnet/*.txt")
    return [_module(name), *(word_lists if name in DISTRACTOR_ATTACKS else ())]


def find_attack(name: str) -> Attack:
    attack: Attack = import_module(_module(name)).attack
    return attack
