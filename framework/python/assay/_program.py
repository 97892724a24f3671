"""Runs the `assay` program, which does all the work of the commands."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence

from ._errors import InvalidError
from ._installation import PROGRAM

_BAD_INPUT = 2


def run_program(words: Sequence[str], quiet: bool = False) -> subprocess.CompletedProcess[str]:
    """Passes its messages on to sys.stderr, where a notebook or pytest shows them."""
    environment = {**os.environ, "ASSAY_PYTHON": sys.executable}
    messages = []
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as report:
        process = subprocess.Popen(
            [PROGRAM, *words],
            stdin=subprocess.DEVNULL,
            stdout=report,
            stderr=subprocess.PIPE,
            env=environment,
            encoding="utf-8",
            errors="replace",
        )
        with process:
            try:
                for line in process.stderr or ():
                    messages.append(line)
                    if not quiet:
                        sys.stderr.write(line)
            except BaseException:  # Such as Ctrl-C. The workers end with the program.
                process.terminate()
                raise
        report.seek(0)
        text = report.read()
    if process.returncode < 0:
        messages.append(f"assay was killed by signal {-process.returncode}")
    errors = "".join(line.removeprefix("assay: ") for line in messages[-40:]).strip()
    if process.returncode == _BAD_INPUT:
        raise InvalidError(errors)
    return subprocess.CompletedProcess(words, process.returncode, text, errors)
