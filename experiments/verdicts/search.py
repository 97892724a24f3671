#!/usr/bin/env python3
"""Runs `assay decide`, and stores its verdicts without the cases, which would take megabytes."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

KEPT = ["date", "commit", "devices", "seed", "margin", "within", "searched_s", "verdicts"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go to assay decide.", allow_abbrev=False
    )
    parser.add_argument("record", type=Path, help="the file to write")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    arguments, words = parser.parse_known_args()

    command = [arguments.build / "bin/assay", "decide", *words, "--format=json"]
    run = subprocess.run(command, check=False, stdout=subprocess.PIPE)
    if run.returncode != 1:  # A variant that is wrong still gets a verdict, which says why.
        run.check_returncode()
    results = json.loads(run.stdout)
    for verdict in results["verdicts"]:
        del verdict["cases"]
    summary = {key: results[key] for key in KEPT if key in results}
    arguments.record.write_text(json.dumps(summary, indent=1) + "\n", "utf-8")
    sys.exit(run.returncode)


if __name__ == "__main__":
    main()
