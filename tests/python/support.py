import os
import subprocess
import sys
from pathlib import Path

import pytest

from assay._installation import PROGRAM, ROOT

TESTS = Path(__file__).resolve().parent
EXAMPLES = TESTS.parents[1] / "examples/python"
BUILT_MUTANTS = ROOT / "tests/mutants"


def command(*words, cwd=None):
    environment = {**os.environ, "ASSAY_PYTHON": sys.executable}
    return subprocess.run(
        [PROGRAM, *map(str, words)], env=environment, cwd=cwd, capture_output=True, text=True
    )


def script(folder, text):
    """Runs the text as a user's main program."""
    (folder / "main.py").write_text(text)
    return subprocess.run([sys.executable, "main.py"], cwd=folder, capture_output=True, text=True)


def require_gpu():
    """Skips the calling file unless PyTorch and CuPy have a GPU."""
    torch = pytest.importorskip("torch")
    cupy = pytest.importorskip("cupy")
    if not torch.cuda.is_available():
        pytest.skip("there is no GPU here", allow_module_level=True)
    return torch, cupy
