"""Operations in Python: what the decorator takes."""

from collections.abc import Callable, Mapping
from typing import Any

from . import _abi
from ._arguments import evaluate
from ._arrays import Shape
from ._definitions import Definition, plain_name, summary_of
from ._domain import VALUE_KINDS, Array, Parameter, one_of, value_kinds
from ._errors import InvalidError
from ._judge import Tolerance
from ._operation_table import label_of, operation_table
from ._types import checked_type
from ._variant import Function, Variant, variant

_RESERVED = ("workspace", "stream", "prepared", "eps", "tiny", "expected", "plugins")


class Operation(Definition):
    """A reference with its domain and tolerance. Calling it calls the reference."""

    def __init__(
        self,
        reference: Function,
        *,
        name: str | None = None,
        arrays: str = "numpy",
        atol: Function | float = 0,
        rtol: Function | float = 0,
        ulps: Function | float = 0,
        finite: bool = True,
        where: Function | bool = True,
        **declared: Any,
    ) -> None:
        if arrays not in ("numpy", "torch"):
            raise InvalidError(f"arrays={arrays!r}: a reference takes 'numpy' or 'torch'")
        self.reference = reference
        self.arrays = arrays
        self.tolerance = Tolerance(atol, rtol, ulps)
        self.finite = finite
        self.where = where
        self.summary = summary_of(reference, "an operation in Python")
        self.buffers = {key: value for key, value in declared.items() if isinstance(value, Array)}
        others = {key: value for key, value in declared.items() if key not in self.buffers}
        kinds = value_kinds(one_of("values", others.pop("values", list(VALUE_KINDS))).choices)
        self.parameters = {
            key: value if isinstance(value, Parameter) else one_of(key, value)
            for key, value in {**others, "type": others.get("type", "f32")}.items()
        } | {"values": kinds}
        self._complete()
        super().__init__(plain_name(name or str(getattr(reference, "__name__", ""))))

    def _complete(self) -> None:
        if not self.inputs:
            raise InvalidError("an operation needs an input, as in x=assay.array('rows', 'cols')")
        if len(self.inputs) == len(self.buffers):
            first = self.buffers[self.inputs[0]]
            self.buffers["out"] = Array(_abi.OUTPUT, first.extents, first.type)
        for kind in self.parameters["type"].choices:
            checked_type(kind)
        for name in (*self.buffers, *self.parameters):
            if plain_name(name) in _RESERVED:
                raise InvalidError(f"'{name}' has a meaning of its own; choose another name")
        for name, declared in self.buffers.items():
            for extent in declared.extents:
                known = self.parameters.get(extent) if isinstance(extent, str) else None
                if isinstance(extent, str) and (known is None or known.kind != _abi.INTEGER):
                    raise InvalidError(f"{name}: '{extent}' needs {extent}=assay.sizes(low, high)")
        defaults = {name: known.default for name, known in self.parameters.items()}
        if not evaluate(self.where, defaults):
            raise InvalidError(f"`where` refuses the defaults, {label_of(defaults)}; give others")

    @property
    def inputs(self) -> list[str]:
        return [name for name, declared in self.buffers.items() if declared.access == _abi.INPUT]

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.reference(*arguments, **keywords)

    def variant(self, function: Function | None = None, /, **declared: Any) -> Any:
        """Decorates a variant of this operation, with or without the keywords of assay.variant."""
        return Variant(function, self, **declared) if function else variant(self, **declared)

    def settings_for(
        self, given: Mapping[str, Any], arrays: Mapping[str, tuple[Shape, str]]
    ) -> dict[str, Any]:
        """Completes the settings from the shapes and types of some inputs, and the defaults."""
        settings = dict(given)
        for name, (shape, kind) in arrays.items():
            declared = self.buffers[name]
            if len(shape) != len(declared.extents):
                raise InvalidError(
                    f"{name}: got the shape {shape}, needs {len(declared.extents)} axes"
                )
            for extent, side in zip(declared.extents, shape, strict=True):
                if isinstance(extent, str):
                    settings.setdefault(extent, side)
            if declared.type is None:
                settings.setdefault("type", kind)
        settings = {key: settings.get(key, known.default) for key, known in self.parameters.items()}
        for key, known in self.parameters.items():
            known.require_valid(key, settings[key])
        if not evaluate(self.where, settings):
            raise InvalidError(f"its `where` refuses {label_of(settings)}")
        for name, (shape, _) in arrays.items():
            if shape != (needed := self.shape_of(name, settings)):
                raise InvalidError(f"{name}: got the shape {shape}, needs {needed}")
        return settings

    def shape_of(self, buffer: str, settings: Mapping[str, Any]) -> Shape:
        return tuple(
            int(settings[extent] if isinstance(extent, str) else evaluate(extent, settings))
            for extent in self.buffers[buffer].extents
        )

    def _table(self) -> _abi.Operation:
        return operation_table(self)


def operation(**declared: Any) -> Callable[[Function], Operation]:
    """Returns a decorator that makes a function the reference of a new operation.

    The keywords are its arrays, parameters and tolerance: see docs/python.md.
    """
    return lambda reference: Operation(reference, **declared)
