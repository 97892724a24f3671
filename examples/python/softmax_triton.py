"""The softmax in Triton. With a running maximum and sum, it reads a row of any length twice."""

from typing import Any

import triton
import triton.language as tl
from softmax import softmax

import assay


@triton.jit  # type: ignore[misc]
def kernel(x: tl.tensor, out: tl.tensor, cols: tl.tensor, block: tl.constexpr) -> None:
    row = tl.program_id(0).to(tl.int64) * cols
    top, total = float("-inf"), 0.0
    for first in range(0, cols, block):
        at = first + tl.arange(0, block)
        part = tl.load(x + row + at, at < cols, float("-inf")).to(tl.float32)
        higher = tl.maximum(top, tl.max(part))
        total = total * tl.exp(top - higher) + tl.sum(tl.exp(part - higher))
        top = higher
    for first in range(0, cols, block):
        at = first + tl.arange(0, block)
        part = tl.load(x + row + at, at < cols).to(tl.float32)
        tl.store(out + row + at, tl.exp(part - top) / total, at < cols)


@assay.variant(softmax, device="cuda", deterministic=True, block=[4096, 256, 16384])
def online(x: Any, out: Any, rows: int, cols: int, block: int) -> None:
    """One Triton program per row."""
    kernel[(rows,)](x, out, cols, block, num_warps=min(block // 256, 16))
