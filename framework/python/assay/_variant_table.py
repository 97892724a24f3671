"""Presents a variant in Python through the C ABI."""

import contextlib
import ctypes
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _abi, _types
from ._arguments import call_by_name, evaluate, wanted_by
from ._arrays import GpuLibrary, Shape, adopt, host_view, library_named
from ._errors import Error, UnsupportedError

if TYPE_CHECKING:
    from ._variant import Variant

#: A worker puts its tidying here. Each is called with the device when a plan has been destroyed.
AFTER_PLAN: list[Callable[[str], None]] = []


@dataclass(frozen=True)
class Outline:
    """A buffer as `supports` and `workspace` see it, with no data."""

    shape: Shape
    type: str

    @property
    def size(self) -> int:
        return math.prod(self.shape)


class _Instance:
    """One plan. It keeps its arrays until their addresses change, since a call may be timed."""

    def __init__(self, variant: "Variant", call: _abi.Call) -> None:
        self.variant = variant
        self.library = library_named(variant.arrays)
        self.buffers = call.problem[0].named_buffers()
        self.outlines = {
            name: Outline(buffer.extents, _types.NAMES[buffer.type])
            for name, buffer in self.buffers.items()
        }
        self.values = {
            "type": next(iter(self.outlines.values())).type,
            **_abi.values_in(call.problem[0].scalars),
            **_abi.values_in(call.options),
            **self.outlines,
            **dict.fromkeys(("workspace", "stream", "prepared")),
        }
        self.outputs = [n for n, buffer in self.buffers.items() if buffer.access >= _abi.OUTPUT]
        self.wanted: list[str] | None = None
        self.addresses: list[int | None] = []
        self.on_stream: contextlib.AbstractContextManager[Any] = contextlib.nullcontext()

    def require_support(self) -> None:
        for outline in self.outlines.values():
            self.library.dtype(outline.type)
        if self.variant.supports and not call_by_name(self.variant.supports, self.values):
            raise UnsupportedError("its `supports` declines this case")

    def _array(self, name: str, address: int | None) -> Any:
        buffer, outline = self.buffers[name], self.outlines[name]
        order = buffer.order
        if not address and outline.size > 0:
            return outline
        if buffer.memory == _abi.MEMORY_HOST and buffer.access < _abi.OUTPUT:
            return host_view(address, outline.shape, outline.type, order)
        on_gpu = self.variant.device == "cuda"
        array = self.library.view(address or 0, outline.shape, outline.type, order, on_gpu)
        # A worker detects changed inputs. Outside one, they may be the caller's read-only memory.
        if not AFTER_PLAN and buffer.access < _abi.OUTPUT and isinstance(array, np.ndarray):
            array.flags.writeable = False
        return array

    def _see(self, call: _abi.Call) -> None:
        listed = call.problem[0].buffers
        data = [_abi.Buffer.from_address(listed[i]).data for i in range(len(self.buffers))]
        if [*data, call.workspace, call.stream] == self.addresses:
            return
        for name, address in zip(self.buffers, data, strict=True):
            self.values[name] = self._array(name, address)
        on_gpu, shape = self.variant.device == "cuda", (call.workspace_bytes,)
        self.values["workspace"] = self.library.view(call.workspace or 0, shape, "u8", "C", on_gpu)
        self.values["stream"] = call.stream or 0
        if on_gpu and isinstance(self.library, GpuLibrary):
            self.on_stream = self.library.on_stream(call.stream or 0)
        self.addresses = [*data, call.workspace, call.stream]

    def prepare(self, call: _abi.Call) -> None:
        self._see(call)
        self.values["prepared"] = None
        with self.on_stream:
            self.values["prepared"] = evaluate(self.variant.prepare, self.values)

    def run(self, call: _abi.Call) -> None:
        self._see(call)
        if self.wanted is None:
            self.wanted = wanted_by(self.variant.function, self.values)
        with self.on_stream:
            returned = self.variant.function(**{name: self.values[name] for name in self.wanted})
            if not any(name in self.wanted for name in self.outputs):
                self._store(returned if isinstance(returned, tuple) else (returned,))
            elif hasattr(returned, "shape") and not self._is_in_a_buffer(returned):
                raise Error(
                    f"takes '{self.outputs[0]}', so the new array that it returns would be lost"
                )

    def _is_in_a_buffer(self, returned: Any) -> bool:
        library, array = adopt("the result", returned)
        address = library.address(array)
        return 0 in array.shape or any(
            0 <= address - (start or 0) < outline.size * _types.STORAGE[outline.type].itemsize
            for start, outline in zip(self.addresses, self.outlines.values(), strict=False)
        )

    def _store(self, returned: tuple[Any, ...]) -> None:
        if len(returned) != len(self.outputs) or any(array is None for array in returned):
            raise Error(f"must either take or return its outputs: {', '.join(self.outputs)}")
        for name, array in zip(self.outputs, returned, strict=True):
            got, shape = tuple(getattr(array, "shape", ())), self.outlines[name].shape
            if [side for side in got if side != 1] != [side for side in shape if side != 1]:
                raise Error(f"returned the shape {got} for '{name}', needs {shape}")
            library, adopted = adopt(name, array)
            kind, needed = library.type_of(adopted), self.outlines[name].type
            if kind is not None and _types.breadth(kind) > _types.breadth(needed):
                raise Error(f"returned {kind} for '{name}', needs {needed}")
            self.values[name][...] = array.reshape(shape) if got else array


def variant_table(variant: "Variant") -> _abi.Variant:
    instances: dict[int, _Instance] = {}

    def instance_for(call: int) -> _Instance:
        return _Instance(variant, _abi.Call.from_address(call))

    def workspace_bytes(call: int, result: Any) -> None:
        if variant.workspace:
            count = evaluate(variant.workspace, instance_for(call).values)
            if count < 0:
                raise Error(f"asks for a workspace of {count} bytes")
            result[0] = count

    def create(call: int, result: Any) -> None:
        instance = instance_for(call)
        instances[id(instance)] = instance
        result[0] = id(instance)

    def destroy(plan: int) -> None:
        del instances[plan]
        for tidy in AFTER_PLAN:
            tidy(variant.device)

    def step(method: Callable[[_Instance, _abi.Call], None]) -> Callable[..., int]:
        return _abi.guarded(
            lambda plan, call: method(instances[plan], _abi.Call.from_address(call))
        )

    options = [
        _abi.Option(
            name=name,
            help="",
            preset=choices[0],
            least=min(choices),
            most=max(choices),
            choices=(ctypes.c_int64 * len(choices))(*choices),
            choice_count=len(choices),
        )
        for name, choices in variant.options.items()
    ]
    operation, name = variant.name.split("/")
    table = _abi.Variant(
        device=_abi.DEVICES.index(variant.device),
        operation=operation,
        name=name,
        idea=variant.idea,
        accuracy=variant.accuracy,
        properties=sum(_abi.PROPERTIES[key] for key in variant.properties),
        alignment=variant.alignment,
        extensions=variant.extensions,
        options=_abi.list_of(options),
    )
    _abi.set_callbacks(
        table,
        supports=_abi.guarded(lambda call: instance_for(call).require_support()),
        workspace_bytes=_abi.guarded(workspace_bytes),
        create=_abi.guarded(create),
        run=step(_Instance.run),
        destroy=destroy,
    )
    if variant.prepare:
        _abi.set_callbacks(table, prepare=step(_Instance.prepare))
    return table
