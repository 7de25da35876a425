"""A QA model that also returns the paper's pooled states, from the same pass."""

from typing import Any

import torch
from torch import Tensor


class PooledModel(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(
        self, ids: Tensor, type_ids: Tensor | None = None, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Return logits (batch, tokens, 2) and states (batch, 3, hidden size), in float32."""
        extra = {} if type_ids is None else {"token_type_ids": type_ids}
        output = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=True, **extra)
        layers = hidden_layers(output)
        real = torch.ones_like(ids) if mask is None else mask
        # A product with the tokens' weights pools a layer in one step, and cannot overflow.
        weights = (real.float() / real.sum(1, keepdim=True)).unsqueeze(1)  # (batch, 1, tokens)
        means = torch.cat([weights @ layer.float() for layer in layers], 1)
        states = torch.stack([means[:, 0], means[:, -1], means.mean(1)], 1)
        return torch.stack([output.start_logits, output.end_logits], 2).float(), states


def hidden_layers(output: Any) -> tuple[Tensor, ...]:
    """Return the embedding output and each layer's. BART's QA head sits on its decoder."""
    return tuple(output.get("hidden_states") or output["decoder_hidden_states"])
