"""The `assay` command of a wheel, whose plugins in Python then run in this interpreter."""

import os
import signal
import sys

from ._installation import PROGRAM


def main() -> None:
    os.environ.setdefault("ASSAY_PYTHON", sys.executable)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would keep that.
    os.execv(PROGRAM, ["assay", *sys.argv[1:]])


if __name__ == "__main__":
    main()
