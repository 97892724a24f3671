"""One interface to the arrays and streams of NumPy, PyTorch and CuPy.

A device is the number of a GPU, or None for the CPU. An order is "C" or "F", as in NumPy.
"""

import contextlib
import functools
import importlib
import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import numpy as np

from ._errors import InvalidError, UnavailableError, UnsupportedError
from ._types import LONG_NAMES, SHORT_NAMES, STORAGE, HostArray

Shape = tuple[int, ...]


def _interface(address: int, byte_count: int) -> dict[str, Any]:
    return {"data": (address, False), "shape": (byte_count,), "typestr": "|u1", "version": 3}


def _axes(count: int, order: str) -> Shape:
    """Returns the axes from the slowest to the fastest."""
    return tuple(range(count))[:: 1 if order == "C" else -1]


def host_view(address: int | None, shape: Shape, kind: str, order: Any = "C") -> HostArray:
    """Returns host memory as a NumPy array, in which a bf16 is its bits."""
    byte_count = math.prod(shape) * STORAGE[kind].itemsize
    if not address or byte_count == 0:
        return np.empty(shape, STORAGE[kind], order)
    raw = np.asarray(SimpleNamespace(__array_interface__=_interface(address, byte_count)))
    return raw.view(STORAGE[kind]).reshape(shape, order=order)


class Library(ABC):
    """The methods with a body here are for the libraries that follow NumPy."""

    name: str
    # Each call of a plan uses these, so they are the library's own functions where it has them.
    address: Callable[[Any], int]

    def __init__(self) -> None:
        try:
            self.module: Any = importlib.import_module(self.name)
        except ImportError as error:
            raise UnavailableError(f"needs {self.name}: {error}") from None

    def type_of(self, array: Any) -> str | None:
        return SHORT_NAMES.get(array.dtype.name)

    def dtype(self, kind: str) -> Any:
        if kind == "bf16":
            raise UnsupportedError(f"{self.name} has no bf16")
        return STORAGE[kind]

    def layout(self, array: Any) -> tuple[Any, ...]:
        """Returns all that must be equal for two arrays to be used alike."""
        return array.dtype, array.shape, array.strides

    def dense(self, array: Any, kind: str, order: str) -> Any:
        """Returns the array itself if it has this type and order, and otherwise a copy."""
        return array.astype(self.dtype(kind), order, copy=False)

    def has_order(self, array: Any, order: str) -> bool:
        return bool(array.flags.c_contiguous if order == "C" else array.flags.f_contiguous)

    def allocator(self, shape: Shape, kind: str, device: int | None) -> Callable[[], Any]:
        return functools.partial(self.module.empty, shape, self.dtype(kind))

    def empty(self, shape: Shape, kind: str, device: int | None) -> Any:
        return self.allocator(shape, kind, device)()

    def reshaped(self, array: Any, shape: Shape, order: str) -> Any:
        return array.reshape(shape, order=order)

    def claim(self, array: Any) -> bool:
        """Notes that the array is about to be written, unless that is not allowed."""
        return True

    @abstractmethod
    def device_of(self, array: Any) -> int | None: ...

    @abstractmethod
    def to_host(self, array: Any) -> HostArray: ...

    @abstractmethod
    def view(self, address: int, shape: Shape, kind: str, order: str, on_gpu: bool) -> Any: ...


class GpuLibrary(Library):
    current_device: Callable[[], int]
    stream_handle: Callable[[int], int]  #: Returns the current cudaStream_t of a device.

    @abstractmethod
    def on_device(self, device: int) -> contextlib.AbstractContextManager[Any]: ...

    @abstractmethod
    def current_stream(self) -> Any: ...

    @abstractmethod
    def is_capturing(self) -> bool: ...

    @abstractmethod
    def wait(self, later: Any, earlier: Any) -> None:
        """Makes one stream wait for the work that another has been given."""

    @abstractmethod
    def on_stream(self, handle: int) -> contextlib.AbstractContextManager[Any]: ...

    @abstractmethod
    def upload(self, array: HostArray, device: int) -> Any: ...

    @abstractmethod
    def pinned(self, array: HostArray) -> HostArray: ...


class NumPy(Library):
    name = "numpy"
    address = attrgetter("ctypes.data")

    def claim(self, array: Any) -> bool:
        return bool(array.flags.writeable)

    def device_of(self, array: Any) -> None:
        return None

    def to_host(self, array: Any) -> HostArray:
        return np.asarray(array)

    def view(self, address: int, shape: Shape, kind: str, order: str, on_gpu: bool) -> Any:
        return host_view(address, shape, kind, order)


class CuPy(GpuLibrary):
    name = "cupy"
    address = attrgetter("data.ptr")

    def __init__(self) -> None:
        super().__init__()
        self.current_device = self.module.cuda.runtime.getDevice
        self.stream_handle = lambda device: self.module.cuda.get_current_stream(device).ptr

    def layout(self, array: Any) -> tuple[Any, ...]:
        return array.dtype, array.shape, array.strides, array.data.device_id

    def device_of(self, array: Any) -> int:
        return int(array.data.device_id)

    def to_host(self, array: Any) -> HostArray:
        return np.asarray(array.get())

    def view(self, address: int, shape: Shape, kind: str, order: str, on_gpu: bool) -> Any:
        cuda, byte_count = self.module.cuda, math.prod(shape) * STORAGE[kind].itemsize
        memory = cuda.UnownedMemory(address, byte_count, None, self.current_device())
        return self.module.ndarray(shape, STORAGE[kind], cuda.MemoryPointer(memory, 0), order=order)

    def on_device(self, device: int) -> Any:
        return self.module.cuda.Device(device)

    def current_stream(self) -> Any:
        return self.module.cuda.get_current_stream()

    def is_capturing(self) -> bool:
        return bool(self.current_stream().is_capturing())

    def wait(self, later: Any, earlier: Any) -> None:
        later.wait_event(earlier.record())

    def on_stream(self, handle: int) -> Any:
        return self.module.cuda.ExternalStream(handle)

    def upload(self, array: HostArray, device: int) -> Any:
        return self.module.asarray(array, blocking=True)

    def pinned(self, array: HostArray) -> HostArray:
        copy: HostArray = importlib.import_module("cupyx").empty_like_pinned(array)
        copy[...] = array
        return copy


class Torch(GpuLibrary):
    name = "torch"

    def __init__(self) -> None:
        super().__init__()
        self.address = self.module.Tensor.data_ptr
        self.current_device = self.module.cuda.current_device
        # Triton uses this too. The public call builds a Stream, which takes microseconds.
        self.stream_handle = lambda device: self.module._C._cuda_getCurrentRawStream(device)

    def type_of(self, array: Any) -> str | None:
        return SHORT_NAMES.get(str(array.dtype).removeprefix("torch."))

    def dtype(self, kind: str) -> Any:
        return getattr(self.module, LONG_NAMES[kind])

    def layout(self, array: Any) -> tuple[Any, ...]:
        lazy = array.is_conj() or array.is_neg()
        return array.dtype, array.shape, array.stride(), array.device, lazy

    def dense(self, array: Any, kind: str, order: str) -> Any:
        axes = _axes(array.ndim, order)
        plain = array.detach().resolve_conj().resolve_neg().to(self.dtype(kind))
        return plain.permute(axes).contiguous().permute(axes)

    def has_order(self, array: Any, order: str) -> bool:
        return bool(array.permute(_axes(array.ndim, order)).is_contiguous())

    def allocator(self, shape: Shape, kind: str, device: int | None) -> Callable[[], Any]:
        where = "cpu" if device is None else device
        like = self.module.empty(0, dtype=self.dtype(kind), device=where)
        return functools.partial(like.new_empty, shape)

    def reshaped(self, array: Any, shape: Shape, order: str) -> Any:
        if order == "C":
            return array.view(shape)
        turned = array.permute(_axes(array.ndim, order)).view(shape[::-1])
        return turned.permute(_axes(len(shape), order))

    def claim(self, array: Any) -> bool:
        if not array.is_inference():  # Autograd must learn that a saved tensor has changed.
            self.module.autograd.graph.increment_version(array)
        return not array.requires_grad

    def device_of(self, array: Any) -> int | None:
        if array.device.type not in ("cpu", "cuda") or array.layout != self.module.strided:
            raise TypeError(
                f"got a {array.layout} tensor on {array.device}, needs a dense one on cpu or cuda"
            )
        return int(array.device.index) if array.is_cuda else None

    def to_host(self, array: Any) -> HostArray:
        return np.asarray(array.numpy(force=True))

    def view(self, address: int, shape: Shape, kind: str, order: str, on_gpu: bool) -> Any:
        byte_count = math.prod(shape) * STORAGE[kind].itemsize
        if byte_count == 0:
            return self.empty(shape, kind, self.current_device() if on_gpu else None)
        if on_gpu:
            described = SimpleNamespace(__cuda_array_interface__=_interface(address, byte_count))
            raw = self.module.as_tensor(described, device=self.current_device())
        else:
            raw = self.module.from_numpy(host_view(address, (byte_count,), "u8"))
        return self.reshaped(raw.view(self.dtype(kind)), shape, order)

    def on_device(self, device: int) -> Any:
        return self.module.cuda.device(device)

    def current_stream(self) -> Any:
        return self.module.cuda.current_stream()

    def is_capturing(self) -> bool:
        return bool(self.module.cuda.is_current_stream_capturing())

    def wait(self, later: Any, earlier: Any) -> None:
        later.wait_stream(earlier)

    def on_stream(self, handle: int) -> Any:
        cuda = self.module.cuda
        return cuda.stream(cuda.ExternalStream(handle) if handle else cuda.default_stream())

    def upload(self, array: HostArray, device: int) -> Any:
        return self.module.from_numpy(array).to(device)

    def pinned(self, array: HostArray) -> HostArray:
        return np.asarray(self.module.from_numpy(array).pin_memory().numpy())


@functools.cache
def library_named(name: str) -> Library:
    kinds: list[type[Library]] = [NumPy, Torch, CuPy]
    return next(kind for kind in kinds if kind.name == name)()


def adopt(role: str, given: Any) -> tuple[Library, Any]:
    """Returns an argument's library, and the argument as one of that library's arrays."""
    for name, kind in (("torch", "Tensor"), ("cupy", "ndarray")):
        if isinstance(given, getattr(sys.modules.get(name), kind, ())):
            return library_named(name), given
    if isinstance(given, np.ma.MaskedArray):
        raise TypeError(f"{role}: got a masked array, whose mask would be ignored")
    try:
        return library_named("numpy"), np.asarray(given)
    except ValueError as error:
        raise InvalidError(f"{role}: is not an array: {error}") from None
