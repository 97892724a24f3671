"""Runs the worker inside this interpreter, so that plugins in Python get its environment."""

import importlib.util
import sys
from pathlib import Path

if sys.version_info[:2] < (3, 11) or importlib.util.find_spec("numpy") is None:  # noqa: UP036
    sys.exit(
        f"assay: plugins in Python need Python 3.11 or later with NumPy, and {sys.executable} is "
        "not that; set ASSAY_PYTHON to another interpreter"
    )

# The package must be that of this installation, whichever the interpreter would import.
root = Path(__file__).absolute().parent.parent
package = root if (root / "__init__.py").exists() else root / "lib/python/assay"
spec = importlib.util.spec_from_file_location("assay", package / "__init__.py")
assert spec is not None and spec.loader is not None
sys.modules["assay"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["assay"])
importlib.import_module("assay._serving").serve()
