"""A slot checks the arrays that a caller gives for one buffer, and finds their memory."""

import math
from collections.abc import Iterable
from typing import Any

from . import _abi, _types
from ._arrays import Library, Shape
from ._binding import Given
from ._errors import InvalidError


def place_text(library: Library, device: int | None) -> str:
    return f"a {library.name} array on {'the CPU' if device is None else f'GPU {device}'}"


class Slot:
    def __init__(
        self,
        buffer: _abi.Buffer,
        home: Given,
        alignment: int,
        shape: Shape,
        kind: str,
        order: str = "C",
    ) -> None:
        """`home` is any array of the plan. This slot's arrays have `shape`, and become `kind`."""
        self.buffer = buffer
        self.name: str = buffer.name.decode()
        self.library, self.device = home.library, home.device
        self.shape, self.kind, self.order = shape, kind, order
        self.given_kind = kind
        self.is_written = buffer.access >= _abi.OUTPUT
        element = _types.STORAGE[_types.NAMES[buffer.type]].itemsize
        self.byte_count = math.prod(buffer.extents) * element
        self.alignment = max(alignment, buffer.alignment, element) if self.byte_count else 1
        self.default: Any = None  #: The array of a call that gives none.
        self.is_fresh = False  #: The buffer's memory is new, so it overlaps nothing.
        self._allocate = self.library.allocator(shape, kind, self.device)
        self._layout, self._address = self.library.layout, self.library.address
        # Arrays like the last that needed no copy take a short cut.
        self._direct_type: type | None = None
        self._direct_layout: tuple[Any, ...] = ()

    def fits_buffer(self) -> bool:
        return math.prod(self.shape) * _types.STORAGE[self.kind].itemsize == self.byte_count

    def fresh(self) -> Any:
        """Points the buffer at a new array, and returns that."""
        library = self.library
        array = self._allocate()
        address = self._address(array)
        if address % self.alignment or self.order != "C":
            spare = library.empty((self.byte_count + self.alignment,), "u8", self.device)
            first = -library.address(spare) % self.alignment
            flat = spare[first : first + self.byte_count].view(library.dtype(self.kind))
            array = library.reshaped(flat, self.shape, self.order)
            address = library.address(array)
        self.buffer.data, self.is_fresh = address, True
        return array

    def take(self, argument: Any) -> Any:
        """Points the buffer at the argument, the default, a copy or a new array; returns that."""
        if argument is None and (argument := self.default) is None:
            return self.fresh()
        self.is_fresh = False
        if type(argument) is self._direct_type and self._layout(argument) == self._direct_layout:
            address = self._address(argument)
            if not address % self.alignment and (
                not self.is_written or self.library.claim(argument)
            ):
                self.buffer.data = address
                return argument
        array = self._prepared(Given(self.name, argument))
        self.buffer.data = self._address(array)
        return array

    def _prepared(self, given: Given) -> Any:
        library = self.library
        if (given.library, given.device) != (library, self.device):
            raise TypeError(
                f"{self.name}: got {place_text(given.library, given.device)}, needs "
                f"{place_text(library, self.device)} like the others"
            )
        if given.type != self.given_kind:
            raise TypeError(f"{self.name}: got {given.type}, needs {self.given_kind}")
        if given.shape != self.shape:
            raise given.refuse(f"the shape {self.shape}")
        dense = library.dense(given.array, self.kind, self.order)
        address = library.address(dense)
        same = library.layout(dense) == library.layout(given.array)
        same = self.byte_count == 0 or (same and address == library.address(given.array))
        aligned = address % self.alignment == 0
        if self.is_written and (given.is_copy or not library.claim(given.array)):
            raise InvalidError(
                f"{self.name}: is written to, so it must be a writable array, with no gradient"
            )
        if self.is_written and not (same and aligned):
            raise InvalidError(
                f"{self.name}: is written to, so it must be contiguous in {self.order} order, of "
                f"type {self.kind} and aligned to {self.alignment} bytes"
            )
        if same and aligned:
            self._direct_type, self._direct_layout = type(given.array), library.layout(given.array)
            return given.array
        if aligned:
            return dense
        copy = self.fresh()
        copy[...] = dense
        return copy

    def require_apart(self, slots: Iterable["Slot"]) -> None:
        own = self.buffer.data or 0
        for other in slots:
            theirs = other.buffer.data or 0
            if other is not self and own - other.byte_count < theirs < own + self.byte_count:
                if self.byte_count and other.byte_count:
                    raise InvalidError(f"{self.name}: is written to, and overlaps {other.name}")
