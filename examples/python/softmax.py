"""A row softmax, with two NumPy variants.

assay check --plugin examples/python/softmax.py
"""

from typing import Any

import numpy as np

import assay


@assay.operation(
    x=assay.array("rows", "cols"),
    rows=assay.sizes(1, 4096),
    cols=assay.sizes(1, 65536),
    type=["f32", "bf16"],
    # An f32 sum rounds once per column, exp magnifies the rounding of an argument of up to 88, and
    # the result is rounded to its type.
    rtol=lambda cols, eps: (cols + 100) * 2**-23 + eps,
    atol=lambda tiny: 4 * tiny,
)
def softmax(x: Any) -> Any:
    """The softmax of each row."""
    e = np.exp(x - x.max(1, keepdims=True))
    return e / e.sum(1, keepdims=True)


@assay.variant(softmax)
def temporaries(x: Any) -> Any:
    """The formula as it is written."""
    e = np.exp(x - x.max(1, keepdims=True))
    return e / e.sum(1, keepdims=True)


@assay.variant(softmax, block_kib=[256, 64, 1024, 4096])
def blocked(x: Any, out: Any, rows: int, cols: int, block_kib: int) -> None:
    """In place, on as many rows at a time as fit the cache."""
    step = max(block_kib * 256 // cols, 1)
    for first in range(0, rows, step):
        part, result = x[first : first + step], out[first : first + step]
        np.subtract(part, part.max(1, keepdims=True), out=result)
        np.exp(result, out=result)
        result /= result.sum(1, keepdims=True)
