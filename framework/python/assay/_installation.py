"""Locates the rest of Assay. A wheel holds it all in this package."""

import ctypes
import functools
from pathlib import Path

PACKAGE = Path(__file__).absolute().parent
ROOT = PACKAGE if (PACKAGE / "bin").is_dir() else PACKAGE.parents[2]
PROGRAM = ROOT / "bin/assay"
PLUGINS = ROOT / "lib/assay/plugins"


@functools.cache
def worker_module() -> ctypes.CDLL:
    return ctypes.CDLL(str(ROOT / "libexec/libassay-worker.so"))
