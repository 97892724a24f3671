#!/usr/bin/env python3
"""Runs clang-tidy on every C and C++ translation unit that has changed since it last passed.

A unit has changed if a project file that it includes, its command, the configuration or clang-tidy
has. The sources of a unity build are checked together, since parsing their headers takes most of
the time. Run it after a build. The .cu files get nvcc's warnings alone.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = ROOT / "build/tidy"
TIDY = "clang-tidy-22"  # This version skips system headers, which halves the time.


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def built_units() -> dict[Path, tuple[Path, list[str]]]:
    """Returns the translation unit that holds each source, and that unit's flags."""
    units: dict[Path, tuple[Path, list[str]]] = {}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text("utf-8")):
        unit, words = Path(entry["file"]), shlex.split(entry["command"])
        parts = [entry["file"]]
        if unit.parent.name == "Unity":
            parts = re.findall(r'#include "(/.*)"', unit.read_text("utf-8"))
        units |= {Path(part): (unit, words[1 : words.index("-o")]) for part in parts}
    return units


def outside_flags(source: Path) -> list[str]:
    """Examples and starters are built outside the tree, so the build has no command for them."""
    folders = [*ROOT.glob("reference/*/include"), *ROOT.glob("examples/*/include")]
    return [
        *(["-std=c++20"] if source.suffix == ".cpp" else []),
        *(f"-I{folder}" for folder in [ROOT / "framework/include", *sorted(folders)]),
        "-isystem/usr/include/eigen3",
        '-DASSAY_PLUGIN_NAME="mine"',
        "-DASSAY_PLUGIN_DEVICE=ASSAY_DEVICE_CPU",
    ]


def passes(source: Path, flags: list[str], tool: str) -> bool:
    rule = output_of("cc", "-MM", *flags, source).replace("\\\n", "")
    digest = hashlib.sha256((tool + shlex.join(flags)).encode())
    for file in shlex.split(rule)[1:]:
        digest.update(file.encode() + Path(file).read_bytes())
    stamp = PASSED / digest.hexdigest()
    if stamp.exists():
        return True
    run = subprocess.run([TIDY, "--quiet", source, "--", *flags], capture_output=True, text=True)
    if run.returncode == 0:
        stamp.touch()
    else:
        print(run.stdout + run.stderr, flush=True)
    return run.returncode == 0


def main() -> None:
    PASSED.mkdir(exist_ok=True)
    tool = output_of(TIDY, "--version") + (ROOT / ".clang-tidy").read_text("utf-8")
    built = built_units()
    listed = output_of("git", "ls-files", "-co", "--exclude-standard", "*.c", "*.cpp")
    units = dict(
        built.get(source) or (source, outside_flags(source))
        for source in map(ROOT.joinpath, listed.splitlines())
        # A peer cannot be parsed where its library is missing.
        if source in built or "peers" not in source.parts
    )
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: passes(unit, units[unit], tool), units))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
