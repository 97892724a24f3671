"""The structs of <assay/abi.h> for ctypes. That header's comments are the contract."""

import ctypes
import sys
from collections.abc import Callable, Iterator, Sequence
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_double, c_int32, c_int64, c_uint64, c_void_p
from typing import Any, Self

from ._errors import Error, error_of, headline, status_of, traceback_text

VERSION = 1
MAX_RANK = 8
DEVICES = ("cpu", "cuda")
PLAN_INPUT, INPUT, OUTPUT, IN_OUT = range(4)
INTEGER, REAL, TEXT = range(3)
MEMORY_HOST = 1
PROPERTIES = {"deterministic": 1, "peer": 2, "tuned": 4, "allocates": 8, "synchronises": 16}


def _fields(**types: Any) -> list[tuple[str, Any]]:
    return [("size", ctypes.c_uint32), *types.items()]


def _step(*parameters: Any) -> Any:
    return CFUNCTYPE(c_int32, *parameters, c_void_p)


class Struct(ctypes.Structure):
    """Sets its own size, and takes text as str."""

    def __init__(self, **fields: Any) -> None:
        encoded = {k: v.encode() if isinstance(v, str) else v for k, v in fields.items()}
        super().__init__(size=ctypes.sizeof(self), **encoded)

    @classmethod
    def read(cls, address: int) -> Self:
        """Returns a copy, in which the fields that an older plugin lacks are zero."""
        copy = cls()
        size = ctypes.c_uint32.from_address(address).value
        ctypes.memmove(ctypes.addressof(copy), address, min(size, ctypes.sizeof(cls)))
        return copy

    @classmethod
    def read_list(cls, addresses: Any) -> list[Self]:
        return [cls.read(address) for address in addresses_in(addresses)]


List = POINTER(c_void_p)


def addresses_in(addresses: Any) -> Iterator[int]:
    index = 0
    while addresses and addresses[index]:
        yield addresses[index]
        index += 1


def list_of(items: Sequence[Struct]) -> Any:
    """The result keeps the items alive, and so does any struct in which it is stored."""
    addresses: Any = (c_void_p * (len(items) + 1))(*map(ctypes.addressof, items))
    addresses.items = items
    return addresses


class Message(ctypes.Structure):
    _fields_ = [("text", ctypes.c_char * 1024)]

    def write(self, text: str) -> None:
        self.text = text.encode(errors="replace")[:1023].decode(errors="ignore").encode()


class Buffer(Struct):
    _fields_ = _fields(
        type=c_int32,
        access=c_int32,
        memory=c_int32,
        name=c_char_p,
        rank=c_int64,
        shape=c_int64 * MAX_RANK,
        data=c_void_p,
        length_from=c_char_p,
        column_major=c_int64,
        alignment=c_uint64,
        axes=c_char_p,
        independent=c_int64,
    )

    @property
    def order(self) -> str:
        return "F" if self.column_major else "C"

    @property
    def extents(self) -> tuple[int, ...]:
        return tuple(self.shape[: self.rank])

    @extents.setter
    def extents(self, shape: Sequence[int]) -> None:
        self.rank = len(shape)
        self.shape[: len(shape)] = shape


class Scalar(Struct):
    _fields_ = _fields(kind=c_int32, name=c_char_p, integer=c_int64, real=c_double, text=c_char_p)

    @classmethod
    def of(cls, name: str, value: int | float | str) -> Self:
        if isinstance(value, str):
            return cls(kind=TEXT, name=name, text=value)
        if isinstance(value, float):
            return cls(kind=REAL, name=name, real=value, text="")
        return cls(kind=INTEGER, name=name, integer=value, text="")

    @property
    def value(self) -> Any:
        return self.text.decode() if self.kind == TEXT else (self.integer, self.real)[self.kind]


def values_in(scalars: Any) -> dict[str, Any]:
    return {scalar.name.decode(): scalar.value for scalar in Scalar.read_list(scalars)}


class Problem(Struct):
    _fields_ = _fields(buffers=List, scalars=List)

    @classmethod
    def of(cls, buffers: Sequence[Buffer], values: dict[str, Any]) -> Self:
        scalars = [Scalar.of(name, value) for name, value in values.items()]
        return cls(buffers=list_of(buffers), scalars=list_of(scalars))

    def named_buffers(self) -> dict[str, Buffer]:
        return {buffer.name.decode(): buffer for buffer in Buffer.read_list(self.buffers)}


class Option(Struct):
    _fields_ = _fields(
        name=c_char_p,
        help=c_char_p,
        preset=c_int64,
        least=c_int64,
        most=c_int64,
        choices=POINTER(c_int64),
        choice_count=c_uint64,
    )


class Call(Struct):
    _fields_ = _fields(
        problem=POINTER(Problem),
        options=List,
        workspace=c_void_p,
        workspace_bytes=c_uint64,
        stream=c_void_p,
        begin_phase=c_void_p,
        phase_clock=c_void_p,
    )


class Variant(Struct):
    _fields_ = _fields(
        device=c_int32,
        operation=c_char_p,
        name=c_char_p,
        idea=c_char_p,
        accuracy=c_char_p,
        properties=c_uint64,
        alignment=c_uint64,
        options=List,
        supports=_step(c_void_p),
        workspace_bytes=_step(c_void_p, POINTER(c_uint64)),
        create=_step(c_void_p, POINTER(c_void_p)),
        prepare=_step(c_void_p, c_void_p),
        run=_step(c_void_p, c_void_p),
        destroy=CFUNCTYPE(None, c_void_p),
        extensions=c_char_p,
    )


class Parameter(Struct):
    _fields_ = _fields(
        kind=c_int32,
        name=c_char_p,
        help=c_char_p,
        choices=c_char_p,
        text_form=c_uint64,
        range=c_char_p,
        preset=c_char_p,
        timed_range=c_char_p,
    )


class Request(Struct):
    _fields_ = _fields(seed=c_uint64, given=POINTER(Problem), run_seed=c_uint64)


class Case(Struct):
    _fields_ = _fields(
        problem=POINTER(Problem),
        label=c_char_p,
        items=c_double,
        bytes=c_double,
        flops=c_double,
        flop_type=c_int32,
        judge_bytes=c_uint64,
        state=c_void_p,
        cost=c_double,
    )


class Judgement(Struct):
    _fields_ = _fields(
        passed=c_int32, error_share=c_double, reason=Message, relative_error=c_double
    )


class Operation(Struct):
    _fields_ = _fields(
        device=c_int32,
        name=c_char_p,
        summary=c_char_p,
        unit=c_char_p,
        accuracies=c_char_p,
        parameters=List,
        inputs=List,
        suites=List,
        open=_step(c_void_p, POINTER(c_void_p)),
        fill=_step(c_void_p, c_void_p),
        expect=_step(c_void_p, c_void_p),
        judge=_step(c_void_p, c_void_p, c_char_p, c_void_p),
        close=CFUNCTYPE(None, c_void_p),
        usual_accuracy=c_char_p,
    )


class Plugin(Struct):
    _fields_ = _fields(
        abi_version=ctypes.c_uint32,
        variant=c_void_p,
        operation=c_void_p,
        compiler=c_char_p,
        flags=c_char_p,
        architectures=c_char_p,
    )


def plugin_of(table: Variant | Operation) -> Plugin:
    plugin: Any = Plugin(abi_version=VERSION, compiler=f"Python {sys.version.split()[0]}")
    setattr(plugin, type(table).__name__.lower(), ctypes.addressof(table))
    plugin.table = table
    return plugin  # type: ignore[no-any-return]


def call(function: Any, *arguments: Any) -> None:
    """Calls into a plugin, and raises the status and message of a failure."""
    message = Message()
    status = function(*arguments, ctypes.addressof(message))
    if status != 0:
        raise error_of(status, message.text.decode(errors="replace"))


def guarded(body: Callable[..., None], traceback_to_stderr: bool = False) -> Callable[..., int]:
    """Gives `body` a last parameter for the message, and turns its exceptions into statuses."""

    def step(*arguments: Any) -> int:
        try:
            body(*arguments[:-1])
        except BaseException as error:
            text, status = headline(error), status_of(error)
            if status == Error.status and traceback_to_stderr:
                print(traceback_text(error, 1 << 20), file=sys.stderr)
            elif status == Error.status:
                text = f"{text[:200]}\n{traceback_text(error, 1020 - len(text[:200].encode()))}"
            Message.from_address(arguments[-1]).write(text)
            return status
        return 0

    return step


def set_callbacks(table: ctypes.Structure, **functions: Callable[..., Any]) -> None:
    types = dict(field[:2] for field in table._fields_)
    for name, function in functions.items():
        setattr(table, name, types[name](function))
