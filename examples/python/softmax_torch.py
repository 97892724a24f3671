"""PyTorch's own softmax."""

from typing import Any

import torch
from softmax import softmax

import assay


@assay.variant(softmax, device="cuda", deterministic=True)
def pytorch(x: Any, out: Any) -> None:
    """torch.softmax."""
    torch.softmax(x, 1, out=out)
