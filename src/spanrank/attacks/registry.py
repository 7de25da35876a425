"""The attacks by name. Each is the function `attack` of the module with that name."""

from importlib import import_module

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


def attack_module(name: str) -> str:
    if name not in ATTACKS:
        raise SpanrankError(f'There is no attack "{name}". Use one of: {", ".join(ATTACKS)}.')
    return f"spanrank.attacks.{name}"


def find_attack(name: str) -> Attack:
    attack: Attack = import_module(attack_module(name)).attack
    return attack
