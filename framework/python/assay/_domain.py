"""What an operation in Python declares: its parameters and its arrays."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from . import _abi
from ._errors import InvalidError
from ._types import checked_type

Extent = str | int | Callable[..., int]
#: These are the kinds of <assay/hostile.hpp>, each with how often it is drawn.
VALUE_KINDS = {
    "uniform": 1,
    "scaled": 1,
    "extreme": 1,
    "constant": 1,
    "ties": 1,
    "spike": 4,
    "sparse": 1,
    "one_sign": 1,
    "patches": 4,
}


@dataclass(frozen=True)
class Parameter:
    kind: int
    default: Any
    drawn: str  #: A range, in the forms of docs/operations.md.
    choices: Sequence[Any] = ()
    least: float = 0
    timed: str | None = None

    def describe(self, name: str) -> _abi.Parameter:
        words = "|".join(self.choices) if self.kind == _abi.TEXT else None
        return _abi.Parameter(
            kind=self.kind,
            name=name,
            help="",
            choices=words,
            range=self.drawn,
            preset=str(self.default),
            timed_range=self.timed,
        )

    def require_valid(self, name: str, value: Any) -> None:
        """A case that the user names may be larger than any that is drawn."""
        if self.choices and value not in self.choices:
            raise InvalidError(f"{name}={value}: needs one of {', '.join(map(str, self.choices))}")
        if not self.choices and value < self.least:
            raise InvalidError(f"{name}={value}: needs at least {self.least}")


def _require_order(low: float, default: float, high: float) -> None:
    if not low <= default <= high:
        raise InvalidError(f"a range needs low <= default <= high, and got {low, default, high}")


def sizes(low: int, high: int, default: int | None = None) -> Parameter:
    """The whole numbers from `low` to `high`. The default is the nearest to 1,024."""
    low, high = operator.index(low), operator.index(high)
    default = max(low, min(high, 1024)) if default is None else operator.index(default)
    _require_order(low, default, high)
    return Parameter(_abi.INTEGER, default, f"{low}..{high}", least=low)


def reals(low: float, high: float, default: float | None = None) -> Parameter:
    """The real numbers from `low` to `high`. The default is the nearest to 1."""
    default = float(max(low, min(high, 1)) if default is None else default)
    _require_order(low, default, high)
    return Parameter(_abi.REAL, default, f"{float(low)}..{float(high)}", least=low)


def one_of(name: str, given: Any) -> Parameter:
    """A list of words or of numbers, of which the first is the default."""
    lone = [given] if name in ("type", "values") else []  # Any other may be a mistyped keyword.
    choices = list(given) if isinstance(given, list | tuple | range) else lone
    for kind, types in ((_abi.TEXT, str), (_abi.INTEGER, int), (_abi.REAL, int | float)):
        if choices and all(isinstance(choice, types) for choice in choices):
            choices = list(map((int, float, str)[kind], choices))
            return Parameter(kind, choices[0], ",".join(map(str, choices)), choices)
    raise InvalidError(
        f"{name}={given!r}: is no keyword of assay.operation, nor an array, a range or a list"
    )


def value_kinds(kinds: Sequence[str]) -> Parameter:
    for kind in kinds:
        if kind not in VALUE_KINDS:
            raise InvalidError(f"values: '{kind}' is not one of {', '.join(VALUE_KINDS)}")
    drawn = ",".join(kind for kind in kinds for _ in range(VALUE_KINDS[kind]))
    return Parameter(_abi.TEXT, kinds[0], drawn, list(kinds), timed=kinds[0])


@dataclass(frozen=True)
class Array:
    access: int
    extents: tuple[Extent, ...]
    type: str | None


def _array(access: int, extents: tuple[Extent, ...], kind: str | None) -> Array:
    if len(extents) > _abi.MAX_RANK:
        raise InvalidError(f"an array can have at most {_abi.MAX_RANK} axes")
    return Array(access, extents, kind and checked_type(kind))


def array(*extents: Extent, type: str | None = None) -> Array:
    """An input. An extent is a parameter's name, a number, or a function of parameters.

    The element type is by default the parameter `type`.
    """
    return _array(_abi.INPUT, extents, type)


def output(*extents: Extent, type: str | None = None) -> Array:
    """An output, declared as `array` declares an input."""
    return _array(_abi.OUTPUT, extents, type)
