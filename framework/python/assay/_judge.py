"""Compares an output of an operation in Python with its reference."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _types
from ._arguments import evaluate, wanted_by
from ._errors import Error
from ._types import HostArray

_PIECE = 1 << 14


@dataclass(frozen=True)
class Tolerance:
    """An element may differ from its reference by the sum of the three."""

    atol: Callable[..., Any] | float
    rtol: Callable[..., Any] | float
    ulps: Callable[..., Any] | float

    def names(self, available: Collection[str]) -> set[str]:
        """Returns those of the available values that it is a function of."""
        known = [*available, "eps", "tiny", "expected"]
        functions = filter(callable, (self.atol, self.rtol, self.ulps))
        return {name for function in functions for name in wanted_by(function, known)}

    def bound(self, expected: HostArray, kind: str, context: Mapping[str, Any]) -> HostArray:
        limits = _types.limits_of(kind)
        values = {**context, **limits, "expected": expected}
        atol, rtol, ulps = (evaluate(part, values) for part in (self.atol, self.rtol, self.ulps))
        size = np.abs(expected.astype(np.result_type(expected, np.float64), copy=False))
        bound = atol + rtol * size
        if np.any(ulps):
            exponent = np.frexp(np.maximum(size, limits["tiny"]))[1] - 1
            bound = bound + ulps * (np.ldexp(limits["eps"], exponent) if limits["eps"] else 1)
        if np.shape(bound) != expected.shape:
            raise Error(f"the tolerance has the shape {np.shape(bound)}, needs {expected.shape}")
        return np.where(np.isfinite(size), bound, 0)


@dataclass(frozen=True)
class Finding:
    error_share: float
    relative_error: float
    fault: str = ""


def _distance(a: HostArray, b: HostArray) -> HostArray:
    if a.dtype.kind in "iub" and b.dtype.kind in "iub":  # Doubles would lose the low bits.
        a, b = a.astype(np.longdouble), b.astype(np.longdouble)
    return np.asarray(np.abs(a - b))


class Expectation:
    """The reference, rounded to the output's type, always passes. A NaN matches only a NaN."""

    def __init__(
        self,
        name: str,
        kind: str,
        expected: HostArray,
        tolerance: Tolerance,
        context: Mapping[str, Any],
    ) -> None:
        if np.iscomplexobj(expected) and not kind.startswith("c"):
            raise Error(f"the reference returned complex numbers for '{name}', which is {kind}")
        self.name = name
        self.kind = kind
        self.expected = expected.reshape(-1)
        self.largest = float(np.abs(expected).max(initial=0))
        # Integers beside floats are mostly indices, to which the floats' tolerance does not apply.
        exact = _types.is_integer(kind) and expected.dtype.kind in "iub"
        bound = (Tolerance(0, 0, 0) if exact else tolerance).bound(expected, kind, context)
        self.bound = bound.reshape(-1)

    def _is_nearest(self, actual: HostArray, expected: HostArray) -> HostArray:
        nearest = expected
        if not _types.is_integer(self.kind):
            nearest = _types.widened(_types.rounded(expected, self.kind), self.kind)
        return np.asarray((actual == nearest) | ((actual != actual) & (expected != expected)))

    def judge(self, stored: HostArray) -> Finding:
        """It works on pieces that fit the cache, since an output may be very large."""
        most_share = most_error = 0.0
        for first in range(0, stored.size, _PIECE):
            piece = slice(first, first + _PIECE)
            actual = _types.widened(stored.reshape(-1)[piece], self.kind)
            expected, bound = self.expected[piece], self.bound[piece]
            error = _distance(actual, expected)
            share = error / bound
            if not (share.min() >= 0 and share.max() <= 1):
                share[self._is_nearest(actual, expected)] = 0
                is_free = np.isposinf(bound)
                share[is_free] = error[is_free] = 0
                for at in np.flatnonzero(~((share >= 0) & (share <= 1)))[:1]:
                    place = list(map(int, np.unravel_index(first + at, stored.shape)))
                    need = f"within {bound[at]:.3g} of" if bound[at] > 0 else "exactly"
                    fault = (
                        f"{self.name}{place} is {actual[at]} and should be {need} {expected[at]}"
                    )
                    return Finding(float(share[at]) if share[at] > 1 else np.inf, 0, fault)
            most_share = max(most_share, float(share.max()))
            most_error = max(most_error, float(error.max()))
        return Finding(most_share, most_error / self.largest if 0 < self.largest < np.inf else 0)
