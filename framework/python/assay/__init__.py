"""Says whether a numerical kernel is right, and whether it is worth keeping. See docs/python.md."""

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
