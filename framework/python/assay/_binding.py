"""How a caller's arrays become a case of an operation.

An operation of Assay's own has a function `bind` in plugins/OPERATION/library/bind_OPERATION.py,
whose keywords are those that assay.run takes. It gets each array as a Given.
"""

import importlib
import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _abi
from ._arrays import Library, Shape, adopt
from ._errors import InvalidError
from ._installation import PACKAGE
from ._operation import Operation
from ._plugins import Loaded
from ._types import HostArray


class Given:
    """One of the caller's arrays."""

    def __init__(self, role: str, argument: Any) -> None:
        self.role = role
        self.library: Library
        self.library, self.array = adopt(role, argument)
        self.device = self.library.device_of(self.array)
        kind = self.library.type_of(self.array)
        if kind is None:
            raise TypeError(f"{role}: got elements of type {self.array.dtype}, which Assay lacks")
        self.type = kind
        self.shape: Shape = tuple(self.array.shape)
        self.size = math.prod(self.shape)
        #: NumPy made it from something else, such as a list, so writing to it could be lost.
        self.is_copy = self.library.name == "numpy" and not isinstance(argument, np.ndarray)

    def refuse(self, need: str) -> InvalidError:
        return InvalidError(f"{self.role}: got {self.type} of shape {self.shape}, needs {need}")

    def has_order(self, order: str) -> bool:
        return self.library.has_order(self.array, order)

    def largest(self) -> float:
        """Returns the largest magnitude, which is NaN if any is. It waits for a GPU."""
        return max(-float(self.array.min()), float(self.array.max())) if self.size else 0

    def on_host(self) -> HostArray:
        return self.library.to_host(self.array)


@dataclass(frozen=True)
class Use:
    """An array that is a buffer's memory, once it is dense in this order and of this type."""

    given: Given
    order: str = "C"
    type: str | None = None  #: By default the buffer's.


@dataclass(frozen=True)
class Result:
    """How the first output is returned. By default it has the buffer's own shape and type."""

    shape: Shape | None = None
    type: str | None = None
    order: str = "C"
    leading_one: bool = False  #: It keeps a first axis of length 1, which the buffer leaves out.
    length_from: str | None = None  #: An output that says how much of it is used.


@dataclass(frozen=True)
class Binding:
    settings: dict[str, Any]  #: The case's parameters. One that is None is left unset.
    uses: dict[str, Use]  #: The key is the buffer's name.
    result: Result = Result()
    #: Small arrays that the operation reads and validates, as it does files, by their roles.
    files: dict[str, HostArray] = field(default_factory=dict)
    filled: tuple[str, ...] = ()  #: The buffers that the operation writes, once for a plan.


def _bind_own(binder: Callable[..., Binding], name: str, keywords: dict[str, Any]) -> Binding:
    signature = inspect.signature(binder)
    try:
        signature.bind(**keywords)
    except TypeError as error:
        raise TypeError(f"{name}: {error}; it takes {', '.join(signature.parameters)}") from None
    for key, value in keywords.items():
        if signature.parameters[key].annotation in (Given, Given | None):
            keywords[key] = Given(key, value)
    return binder(**keywords)


def _bind_by_name(operation: Loaded, keywords: dict[str, Any]) -> Binding:
    """Any keyword that is not a number or a word names a buffer."""
    settings = {
        k: v for k, v in keywords.items() if isinstance(v, str) or not hasattr(v, "__len__")
    }
    arrays = {key: Given(key, value) for key, value in keywords.items() if key not in settings}
    if isinstance(defined := operation.definition, Operation):
        inputs = {k: (one.shape, one.type) for k, one in arrays.items() if k in defined.inputs}
        settings |= defined.settings_for(settings, inputs)
    elif arrays and any(
        p.name == b"type" for p in _abi.Parameter.read_list(operation.table.parameters)
    ):
        settings.setdefault("type", next(iter(arrays.values())).type)
    return Binding(settings, {key: Use(given) for key, given in arrays.items()})


def has_binder(operation: Loaded) -> bool:
    return (
        operation.definition is None and (PACKAGE / f"_binders/bind_{operation.name}.py").exists()
    )


def bind(operation: Loaded, keywords: dict[str, Any]) -> Binding:
    given = {key: value for key, value in keywords.items() if value is not None}
    if not has_binder(operation):
        return _bind_by_name(operation, given)
    module = importlib.import_module(f"{__package__}._binders.bind_{operation.name}")
    return _bind_own(module.bind, operation.name, given)
