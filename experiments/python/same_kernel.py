"""Launches the kernel of scan/deterministic from Python, to compare the two variants' times.

assay bench scan/deterministic scan/from_python --plugin experiments/python/same_kernel.py \\
    --set n=2^23,2^24,2^26 --set values=whole --rounds 30
"""

import time
from typing import Any

import assay

plans: dict[int, assay.Plan] = {}


@assay.variant("scan", device="cuda", delay_us=[0, 2000])
def from_python(values: Any, result: Any, n: int, delay_us: int) -> None:
    """An f32 inclusive sum, after a delay on the host that must not be timed."""
    if n not in plans:
        plans[n] = assay.Plan("scan/deterministic", values=values)
    if delay_us:
        time.sleep(delay_us / 1e6)
    plans[n](values=values, out=result)
