"""Variants in Python: what the decorator takes."""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from . import _abi
from ._definitions import Definition, latest, plain_name, summary_of
from ._errors import InvalidError
from ._variant_table import variant_table

if TYPE_CHECKING:
    from ._operation import Operation

Function = Callable[..., Any]
_LIBRARIES = {"cpu": ("numpy", "torch"), "cuda": ("torch", "cupy")}


class Variant(Definition):
    """One way to do an operation. Calling it calls the function that was decorated."""

    def __init__(
        self,
        function: Function,
        operation: "Operation | str",
        *,
        name: str | None = None,
        device: str = "cpu",
        arrays: str | None = None,
        accuracy: str | None = None,
        alignment: int = 0,
        extensions: str | None = None,
        supports: Function | None = None,
        workspace: Function | int = 0,
        prepare: Function | None = None,
        **declared: bool | Sequence[int],
    ) -> None:
        if device not in _LIBRARIES:
            raise InvalidError(f"device={device!r}: needs 'cpu' or 'cuda'")
        if arrays not in (None, *_LIBRARIES[device]):
            raise InvalidError(f"arrays={arrays!r}: on {device}, needs one of {_LIBRARIES[device]}")
        self.function = function
        self.device = device
        self.arrays = arrays or _LIBRARIES[device][0]
        self.accuracy = accuracy
        self.alignment = alignment
        self.extensions = extensions
        self.supports = supports
        self.workspace = workspace
        self.prepare = prepare
        self.properties = [key for key in _abi.PROPERTIES if declared.pop(key, False)]
        self.options = {key: _choices(key, value) for key, value in declared.items()}
        self.idea = summary_of(function, f"a Python function on {self.arrays} arrays")
        stem = operation if isinstance(operation, str) else operation.name
        #: The operation, if it too is in Python.
        self.operation = latest().get(stem) if isinstance(operation, str) else operation
        own = name or str(getattr(function, "__name__", ""))
        super().__init__(f"{plain_name(stem)}/{plain_name(own)}")

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*arguments, **keywords)

    def _table(self) -> _abi.Variant:
        return variant_table(self)


def _choices(option: str, given: Any) -> list[int]:
    try:
        choices = [operator.index(choice) for choice in given]
    except TypeError:
        choices = []
    if not choices:
        raise InvalidError(
            f"{option}={given!r}: an option needs a list of whole numbers, and a property is one "
            f"of {', '.join(_abi.PROPERTIES)}"
        )
    return list(dict.fromkeys(choices))


def variant(operation: "Operation | str", /, **declared: Any) -> Callable[[Function], Variant]:
    """Returns a decorator that makes a function a variant of the operation.

    The function's parameters name what it is given: buffers, scalars, options, `workspace`,
    `stream` and `prepared`. docs/python.md has the keywords.
    """
    if not isinstance(operation, str | Definition):
        raise TypeError("variant needs an operation, as in @assay.variant('reduce')")
    return lambda function: Variant(function, operation, **declared)
