"""The arrays of a plan: which of them each call gives, and which the plan holds."""

from typing import Any

from . import _abi, _types
from ._arrays import GpuLibrary
from ._binding import Binding, Given, Use
from ._case import OpenCase
from ._errors import InvalidError
from ._plugins import Loaded
from ._slots import Slot


class PlanArrays:
    def __init__(self, case: OpenCase, binding: Binding, variant: Loaded, by_name: bool) -> None:
        """With `by_name`, each array must have its buffer's shape, and every output is returned."""
        self._case, self._result, self._alignment = case, binding.result, variant.table.alignment
        self._home = next(iter(binding.uses.values())).given
        for name in binding.uses.keys() - case.buffers.keys():
            raise TypeError(f"{variant.name} has no array '{name}', only {', '.join(case.buffers)}")
        self.held: list[Any] = []  #: This memory must outlive the plan's work.
        self._slots: dict[str, Slot] = {}
        self._outputs: list[Slot] = []
        self._hidden: dict[str, Any] = {}  # The outputs that no call returns are allocated once.
        for name, buffer in case.buffers.items():
            if name in binding.filled:
                self._hold(buffer, case.generate(name))
            elif self._home.device is not None and buffer.memory == _abi.MEMORY_HOST:
                raise InvalidError(f"{name}: is in host memory in this case, which run cannot give")
            elif name in binding.uses:
                self._add(self._given_slot(binding.uses[name], buffer, by_name), by_name)
            elif buffer.access == _abi.OUTPUT:
                self._add(self._output_slot(buffer), by_name)
            else:
                raise TypeError(f"{variant.name} needs the array '{name}'")
        self._first = self._outputs[0]
        self._in_place = self._first.buffer.access == _abi.IN_OUT

    def _add(self, slot: Slot, returns_all: bool) -> None:
        if slot.buffer.access == _abi.PLAN_INPUT:
            self.held.append(slot.take(None))
        elif slot.is_written and self._outputs and not returns_all:
            self._hidden[slot.name] = slot.take(None)
            self.held.append(self._hidden[slot.name])
        else:
            self._slots[slot.name] = slot
            self._outputs += [slot] * slot.is_written

    def _output_slot(self, buffer: _abi.Buffer) -> Slot:
        shape, kind, result = buffer.extents, _types.NAMES[buffer.type], self._result
        if not self._outputs:
            shape = (1,) * result.leading_one + (shape if result.shape is None else result.shape)
            kind = result.type or kind
        return Slot(buffer, self._home, self._alignment, shape, kind, buffer.order)

    def _given_slot(self, use: Use, buffer: _abi.Buffer, by_name: bool) -> Slot:
        given: Given = use.given
        kind, order = use.type or _types.NAMES[buffer.type], buffer.order if by_name else use.order
        if not _types.converts(given.type, kind):
            raise TypeError(f"{given.role}: got {given.type}, needs {kind}")
        slot = Slot(buffer, self._home, self._alignment, given.shape, kind, order)
        if not slot.fits_buffer() or (by_name and given.shape != buffer.extents):
            raise given.refuse(f"the shape {buffer.extents}, for {self._case.label}")
        if slot.is_written and given.is_copy:
            raise InvalidError(f"{given.role}: is written to, so it must be a writable array")
        slot.given_kind, slot.default = given.type, given.array
        return slot

    def _hold(self, buffer: _abi.Buffer, array: _types.HostArray) -> None:
        library, device = self._home.library, self._home.device
        held: Any = array
        buffer.data = array.ctypes.data
        if isinstance(library, GpuLibrary) and device is not None:
            if buffer.memory != _abi.MEMORY_HOST:
                held = library.upload(array, device)
                buffer.data = library.address(held)
            elif array.size:
                held = library.pinned(array)
                buffer.data = held.ctypes.data
        self.held.append(held)

    def out_slot(self) -> Slot:
        if self._in_place:
            raise TypeError(f"out: the result replaces {self._first.name}, in place")
        return self._first

    def take(self, arrays: dict[str, Any]) -> dict[Slot, Any]:
        """Points the buffers at the arrays of one call, and returns those."""
        taken = {}
        for name, slot in self._slots.items():
            taken[slot] = slot.take(arrays.pop(name, None))
        if arrays:
            raise TypeError(
                f"a call of this plan takes only out, {', '.join(self._slots)}; to change "
                f"{next(iter(arrays))}, make a new plan"
            )
        for written in self._outputs:
            if not written.is_fresh:
                written.require_apart(taken)
        return taken

    def result(self, taken: dict[Slot, Any]) -> Any:
        if len(self._outputs) > 1:
            return tuple(taken[slot] for slot in self._outputs)
        array, result = taken[self._first], self._result
        if self._in_place and result.shape is not None:
            return self._home.library.reshaped(array, result.shape, result.order)
        return array[: int(self._hidden[result.length_from][0])] if result.length_from else array
