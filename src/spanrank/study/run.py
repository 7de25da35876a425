"""One model of the study."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Run:
    """`setting` and `dataset` say what trains the model.

    clean: the original alone. mixed: the original and `dataset`. pooled: every set with the role
    train. without: the same but for `dataset`.
    """

    reader: str
    method: str
    split: str
    setting: str
    dataset: str
    features: str

    @property
    def path(self) -> str:
        return "/".join(astuple(self))
