"""The Python side of a worker: see Interpreter in framework/worker/load/python.hpp."""

import ctypes
import gc
import json
import os
import sys
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int32, c_int64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from . import _abi, _loading
from ._installation import worker_module
from ._pools import PoolMeter, trim_pools
from ._variant_table import AFTER_PLAN


class _Interpreter(ctypes.Structure):
    _fields_ = [
        ("load", CFUNCTYPE(c_int32, c_char_p, POINTER(c_void_p), c_void_p)),
        ("index", CFUNCTYPE(c_int32, c_char_p, POINTER(c_void_p), c_void_p)),
        ("pooled", CFUNCTYPE(c_int32, POINTER(c_int64), POINTER(c_int64), c_void_p)),
    ]


def _tidy(device: str) -> None:
    """Garbage would look like a leak. What survives is frozen, so the next collection is quick."""
    gc.collect()
    gc.freeze()
    if device == "cuda":
        trim_pools()


def serve() -> None:
    # The heap meter is for this process alone, and not for a compiler that a plugin starts.
    preloaded = os.environ.get("LD_PRELOAD", "")
    if preloaded.startswith("/proc/self/fd/"):
        os.environ["LD_PRELOAD"] = preloaded.partition(":")[2]
    # A cached module could hide an edit that keeps the file's size and the second of its time.
    sys.dont_write_bytecode = True
    np.seterr(all="ignore")  # Hostile values overflow by design.
    AFTER_PLAN.append(_tidy)
    pools = PoolMeter()
    texts = []

    def load(address: bytes, result: Any) -> None:
        file, _, name = os.fsdecode(address).rpartition("::")
        result[0] = ctypes.addressof(_loading.member(Path(file), name).plugin)

    def index(file: bytes, result: Any) -> None:
        loaded = _loading.load(Path(os.fsdecode(file)))
        members = [
            {"name": name, "origin": os.path.realpath(definition.origin)}
            for name, definition in loaded.definitions.items()
        ]
        text = json.dumps({"members": members, "libraries": loaded.modules})
        texts.append(ctypes.create_string_buffer(text.encode()))
        result[0] = ctypes.addressof(texts[-1])

    def pooled(peak: Any, net: Any) -> None:
        peak[0], net[0] = pools.read()

    interpreter = _Interpreter()
    steps = {"load": load, "index": index, "pooled": pooled}
    _abi.set_callbacks(interpreter, **{k: _abi.guarded(step, True) for k, step in steps.items()})
    worker_module().assay_python_serve(ctypes.byref(interpreter))
    sys.exit("assay-worker.py is started by assay, not by hand")
