"""Runs a variant in the caller's process, on the caller's arrays and stream."""

import contextlib
import ctypes
import os
import threading
import weakref
from typing import Any

from . import _abi
from ._arrays import GpuLibrary
from ._binding import bind, has_binder
from ._case import OpenCase
from ._definitions import Definition
from ._errors import Error, InvalidError, UnavailableError, UnsupportedError, error_of
from ._plan_arrays import PlanArrays
from ._plugins import Loaded, Paths, Registry
from ._slots import place_text
from ._streams import StreamOrder


class Plan:
    """A variant that is set up for arrays of one shape, type and device.

    It takes the arguments of `run`. Calling it runs the variant on the same arrays, except for any
    that the call gives anew. Its plan-time inputs must not change while it is in use.
    """

    def __init__(
        self,
        variant: Definition | str,
        /,
        *,
        out: Any = None,
        plugins: Paths | str | os.PathLike[str] = (),
        **keywords: Any,
    ) -> None:
        if not isinstance(variant, Definition | str):
            raise TypeError(f"{variant!r} is not a variant, an operation or the name of one")
        registry = Registry(
            variant, [plugins] if isinstance(plugins, str | os.PathLike) else plugins
        )
        named = registry.named_variant()
        options = registry.options(named, keywords) if named else None
        binding = bind(registry.operation, keywords)
        if not binding.uses:
            raise TypeError(f"{registry.operation.name} needs its inputs, as keywords")
        home = next(iter(binding.uses.values())).given
        device = "cpu" if home.device is None else "cuda"
        chosen = named or registry.tuned_variant(device)
        if _abi.DEVICES[chosen.table.device] != device:
            raise InvalidError(
                f"{chosen.name} runs on {'a GPU' if device == 'cpu' else 'the CPU'}, and "
                f"{home.role} is {place_text(home.library, home.device)}"
            )
        #: The name of the variant that runs.
        self.variant = chosen.name
        self._library, self._device = home.library, home.device
        self._gpu = (
            home.library if device == "cuda" and isinstance(home.library, GpuLibrary) else None
        )
        self._lock = threading.Lock()
        self._case = OpenCase(registry.operation, binding)
        #: The case, as the command line would label it.
        self.label = self._case.label
        with self._on_device():
            by_name = not has_binder(registry.operation)
            self._arrays = PlanArrays(self._case, binding, chosen, by_name)
            if out is not None:
                self._arrays.out_slot().default = out
            self._set_up(chosen, registry.options(chosen, {}) if options is None else options)

    def _on_device(self) -> contextlib.AbstractContextManager[Any]:
        return self._gpu.on_device(self._device or 0) if self._gpu else contextlib.nullcontext()

    def _set_up(self, variant: Loaded, options: dict[str, int]) -> None:
        table, buffers = variant.table, list(self._case.buffers.values())
        problem = _abi.Problem(buffers=_abi.list_of(buffers), scalars=self._case.scalars)
        scalars = [_abi.Scalar.of(name, value) for name, value in options.items()]
        self._call = _abi.Call(problem=ctypes.pointer(problem), options=_abi.list_of(scalars))
        self._order = StreamOrder(self._gpu, self._device or 0) if self._gpu else None
        self._call.stream = self._order.follow() if self._order else None
        call, needed, handle = ctypes.addressof(self._call), ctypes.c_uint64(), ctypes.c_void_p()
        try:
            self._require_extension(table.extensions)
            if table.supports:
                _abi.call(table.supports, call)
            if table.workspace_bytes:
                _abi.call(table.workspace_bytes, call, ctypes.byref(needed))
            if table.create:
                _abi.call(table.create, call, ctypes.byref(handle))
            weakref.finalize(
                self._arrays, _destroy, variant, handle.value, self._order, self._arrays.held
            ).atexit = False
            self._arrays.held.append(self._workspace(needed.value + 256))
            self._call.workspace = (self._library.address(self._arrays.held[-1]) + 255) & -256
            self._call.workspace_bytes = needed.value
            if table.prepare:
                _abi.call(table.prepare, handle.value, call)
        except Error as error:
            raise error_of(error.status, f"{variant.name}: {error}") from None
        self._message = _abi.Message()
        self._run = table.run
        self._arguments = (handle.value, call, ctypes.addressof(self._message))

    def _require_extension(self, extensions: bytes | None) -> None:
        declared = (extensions or b"").split(b"|")
        for scalar in _abi.Scalar.read_list(self._case.scalars):
            if scalar.name == b"extension" and scalar.text not in declared:
                raise UnsupportedError(f"does not declare the extension {scalar.text.decode()!r}")

    def _workspace(self, byte_count: int) -> Any:
        try:
            return self._library.empty((byte_count,), "u8", self._device)
        except (MemoryError, RuntimeError) as error:  # PyTorch raises the second.
            need = f"needs {byte_count / 2**30:.3g} GiB of memory for its workspace"
            raise UnavailableError(f"{need}: {error}") from None

    def __call__(self, *, out: Any = None, **arrays: Any) -> Any:
        """Enqueues the work on the current stream, and returns the result."""
        gpu = self._gpu
        if gpu is not None and gpu.current_device() != self._device:
            with self._on_device():
                return self(out=out, **arrays)
        if out is not None:
            arrays[self._arrays.out_slot().name] = out
        with self._lock:
            if self._order is not None:
                self._call.stream = self._order.follow()
            taken = self._arrays.take(arrays)
            if status := self._run(*self._arguments):
                text = self._message.text.decode(errors="replace")
                raise error_of(status, f"{self.variant}: {text}")
            return self._arrays.result(taken)

    def __repr__(self) -> str:
        return f"<assay.Plan of {self.variant} for {self.label}>"


def _destroy(
    variant: Loaded, handle: int | None, order: StreamOrder | None, held: list[Any]
) -> None:
    if order is not None:
        order.finish()
    if variant.table.destroy:
        variant.table.destroy(handle)
    held.clear()


def run(variant: Definition | str, /, **keywords: Any) -> Any:
    """Runs a variant once, and returns its result as an array of the same library and device.

    A bare operation means its tuned variant for that device. The keywords are the arrays, the
    parameters, the variant's options, `out` and `plugins`: see docs/python.md.
    """
    return Plan(variant, **keywords)()
