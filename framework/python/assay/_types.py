"""The element types, by Assay's names for them."""

from typing import Any

import numpy as np
import numpy.typing as npt

from ._errors import InvalidError

HostArray = npt.NDArray[Any]

#: Each type's name in NumPy and PyTorch, in the order of their codes in abi.h.
LONG_NAMES = {
    "i8": "int8",
    "u8": "uint8",
    "i16": "int16",
    "u16": "uint16",
    "i32": "int32",
    "u32": "uint32",
    "i64": "int64",
    "u64": "uint64",
    "f32": "float32",
    "f64": "float64",
    "c64": "complex64",
    "c128": "complex128",
    "f16": "float16",
    "bool": "bool",
    "bf16": "bfloat16",
}
CODES = {name: code for code, name in enumerate(LONG_NAMES, 1)}
NAMES = {code: name for name, code in CODES.items()}
SHORT_NAMES = {long: short for short, long in LONG_NAMES.items()}
#: NumPy has no bfloat16, so its bits are held in a uint16.
STORAGE = {
    name: np.dtype("uint16" if name == "bf16" else long) for name, long in LONG_NAMES.items()
}


def checked_type(name: str) -> str:
    if name not in CODES:
        raise InvalidError(f"type={name}: needs one of {', '.join(CODES)}")
    return name


def is_integer(name: str) -> bool:
    return name[0] in "iu" or name == "bool"


def converts(source: str, target: str) -> bool:
    """Whether `target` holds every value of `source`, or rounds one kind of float to another."""
    old, new = (STORAGE["f32" if name == "bf16" else name] for name in (source, target))
    return bool(np.can_cast(old, new, "safe" if is_integer(target) else "same_kind"))


def widened(stored: HostArray, name: str) -> HostArray:
    """Returns a copy, in which floats have 64 bits."""
    if name == "bf16":
        stored = (stored.astype(np.uint32) << 16).view(np.float32)
    return stored.astype(stored.dtype if is_integer(name) else np.result_type(stored, np.float64))


def rounded(wide: HostArray, name: str) -> HostArray:
    """Returns the nearest values of a floating-point type, as that type is stored."""
    if name != "bf16":
        return wide.astype(STORAGE[name])
    unit = np.ldexp(1.0, np.maximum(np.frexp(wide)[1], -125) - 8)
    single = np.asarray(np.rint(wide / unit) * unit, np.float32)
    return np.asarray(single.view(np.uint32) >> 16, np.uint16)


def limits_of(name: str) -> dict[str, float]:
    """Returns the spacing of the type's numbers at 1, and its smallest normal number."""
    if is_integer(name):
        return {"eps": 0, "tiny": 0}
    info = np.finfo(STORAGE["f32" if name == "bf16" else name])
    return {"eps": 2.0**-7 if name == "bf16" else float(info.eps), "tiny": float(info.tiny)}


def largest_of(name: str) -> float:
    return float(np.finfo(STORAGE[name]).max)


def breadth(name: str) -> int:
    """Orders truth values, integers, reals and complex numbers."""
    return 0 if name == "bool" else 1 if is_integer(name) else 3 if name[0] == "c" else 2
