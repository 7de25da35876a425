"""What a fine-tuning job is asked to do."""

from dataclasses import dataclass

from spanrank.errors import SpanrankError


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """All that decides the weights. `batch` counts windows a step, over all processes."""

    epochs: float
    learning_rate: float
    batch: int
    warmup: float
    weight_decay: float
    precision: str
    seed: int


@dataclass(frozen=True, kw_only=True)
class Hardware:
    """How the work is spread. There is one process a GPU."""

    device: str
    processes: int
    threads: int
    device_batch: int
    checkpoint_steps: int

    def split(self, batch: int) -> tuple[int, int]:
        """Return the windows a process takes at once, and the passes that make one step."""
        share, rest = divmod(batch, self.processes)
        if rest:
            raise SpanrankError(
                f"fine_tune.batch is {batch}, which {self.processes} GPUs cannot share evenly. "
                f"Use a multiple of {self.processes}."
            )
        at_once = max(size for size in range(1, self.device_batch + 1) if share % size == 0)
        return at_once, share // at_once
