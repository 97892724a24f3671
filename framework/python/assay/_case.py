"""Has an operation describe the problem of a binding, in this process."""

import ctypes
import math
import numbers
import weakref
from typing import Any

import numpy as np

from . import _abi, _types
from ._binding import Binding
from ._errors import InvalidError, suggestion
from ._plugins import Loaded


def _typed(name: str, value: Any, parameter: _abi.Parameter) -> int | float | str:
    if parameter.kind == _abi.TEXT:
        choices = parameter.choices.decode().split("|") if parameter.choices else None
        if not isinstance(value, str) or (choices and value not in choices):
            need = f"one of {', '.join(choices)}" if choices else "text"
            raise InvalidError(f"{name}={value!r}: needs {need}")
        return value
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise InvalidError(f"{name}={value!r}: needs a finite number")
    if parameter.kind == _abi.REAL:
        return float(value)
    whole = int(value)  # type: ignore[call-overload]
    if value != whole or abs(whole) >= 1 << 63:
        raise InvalidError(f"{name}={value!r}: needs a whole number below 2^63")
    return int(whole)


def _file(role: str, array: _types.HostArray) -> _abi.Buffer:
    kind = _types.CODES[_types.SHORT_NAMES[array.dtype.name]]
    buffer = _abi.Buffer(name=role, type=kind, access=_abi.INPUT, memory=_abi.MEMORY_HOST)
    buffer.extents, buffer.data = array.shape, array.ctypes.data
    return buffer


class OpenCase:
    def __init__(self, operation: Loaded, binding: Binding) -> None:
        table = self._table = operation.table
        known = {p.name.decode(): p for p in _abi.Parameter.read_list(table.parameters)}
        settings = {}
        for name, value in binding.settings.items():
            if name not in known:
                close = suggestion(name, known)
                raise TypeError(f"{operation.name} has no parameter '{name}'{close}")
            if value is not None:
                settings[name] = _typed(name, value, known[name])

        self._files = {
            role: np.require(array, array.dtype.newbyteorder("="), ["C", "A"])
            for role, array in binding.files.items()
        }
        self._given = _abi.Problem.of([_file(*item) for item in self._files.items()], settings)
        request = _abi.Request(seed=1, given=ctypes.pointer(self._given), run_seed=1)
        handle = ctypes.c_void_p()
        _abi.call(table.open, ctypes.addressof(request), ctypes.byref(handle))
        self._handle = handle.value or 0
        weakref.finalize(self, table.close, self._handle).atexit = False

        facts = _abi.Case.read(self._handle)
        self.label: str = facts.label.decode()
        #: Their names and scalars are valid for as long as this object lives.
        self.buffers = facts.problem[0].named_buffers()
        self.scalars = facts.problem[0].scalars

    def generate(self, name: str) -> _types.HostArray:
        buffer = _abi.Buffer.read(ctypes.addressof(self.buffers[name]))
        array = np.empty(buffer.extents, _types.STORAGE[_types.NAMES[buffer.type]])
        buffer.data = array.ctypes.data
        _abi.call(self._table.fill, self._handle, ctypes.addressof(buffer))
        return array
