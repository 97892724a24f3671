#!/usr/bin/env python3
"""Measures the host's time for one call of a plan, on small arrays of each library that is here."""

import importlib
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import assay

BATCH = 100  # These many calls cannot fill a stream's queue, which would make the host wait.


def libraries() -> Iterator[tuple[str, Callable[[Any], Any], Callable[[], Any]]]:
    yield "NumPy", np.array, lambda: None
    try:
        torch, cupy = importlib.import_module("torch"), importlib.import_module("cupy")
    except ImportError:
        return
    yield "PyTorch", lambda x: torch.tensor(x, device="cuda"), torch.cuda.synchronize
    yield "CuPy", cupy.array, torch.cuda.synchronize


def microseconds(plan: assay.Plan, arrays: dict[str, Any], wait: Callable[[], Any]) -> float:
    times = []
    for _ in range(50):
        wait()
        start = time.perf_counter()
        for _ in range(BATCH):
            plan(**arrays)
        times.append((time.perf_counter() - start) / BATCH * 1e6)
    return statistics.median(times)


def main() -> None:
    ones = np.ones(16, np.float32)
    for library, put, wait in libraries():
        calls: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
            "reduce": ({"values": put(ones)}, {}),
            "scan": ({"values": put(ones)}, {}),
            "transpose": ({"matrix": put(ones.reshape(4, 4))}, {}),
            "bisection": ({"diagonal": put(ones[:2]), "offdiagonal": put(ones[:1])}, {}),
            "spread": ({"strengths": put(ones * 1j)}, {"points": put(ones), "grid": 32}),
        }
        for name, (arrays, fixed) in calls.items():
            plan = assay.Plan(name, **arrays, **fixed)
            out = {} if name == "transpose" else {"out": plan()}
            new, given = (microseconds(plan, arrays | more, wait) for more in ({}, out))
            print(f"{library} {name}: {new:.1f} microseconds, or {given:.1f} with out=")


if __name__ == "__main__":
    main()
