"""Says whether a numerical kernel is right, and whether it is worth keeping. See docs/python.md."""

import importlib as _importlib
import importlib.util as _util
from typing import Any as _Any

from ._commands import bench, check, compare, decide, tune
from ._domain import array, output, reals, sizes
from ._errors import Error, InvalidError, UnavailableError, UnsupportedError
from ._operation import Operation, operation
from ._plan import Plan, run
from ._results import Comparison, Decision, Report, Row, Tuning, Verdict
from ._variant import Variant, variant

__all__ = [
    "Comparison",
    "Decision",
    "Error",
    "InvalidError",
    "Operation",
    "Plan",
    "Report",
    "Row",
    "Tuning",
    "UnavailableError",
    "UnsupportedError",
    "Variant",
    "Verdict",
    "array",
    "bench",
    "check",
    "compare",
    "decide",
    "operation",
    "output",
    "reals",
    "run",
    "sizes",
    "tune",
    "variant",
]


def __getattr__(name: str) -> _Any:
    """Imports an operation's own module, from plugins/OPERATION/library/python/, on first use."""
    if name.isidentifier() and _util.find_spec(f"{__name__}.{name}") is not None:
        return _importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module 'assay' has no attribute '{name}'")
