#!/usr/bin/env python3
"""Runs clang-tidy on every C and C++ source that has changed since it last passed.

A source has changed if it, a project header that it includes, its command, the configuration or
clang-tidy has. Run it after a build. The .cu files get nvcc's warnings alone.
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
NAME = '-DASSAY_PLUGIN_NAME="mine"'


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def built_sources() -> dict[Path, list[str]]:
    """Returns each source's flags. One in a unity build is still checked as a file of its own."""
    flags = {}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text("utf-8")):
        file, words = Path(entry["file"]), shlex.split(entry["command"])
        flags[file] = words[1 : words.index("-o")]
        if file.parent.name == "Unity":
            parts = re.findall(r'#include "(/.*)"', file.read_text("utf-8"))
            flags |= {Path(part): [NAME, *flags[file]] for part in parts}
    return flags


def outside_flags(source: Path) -> list[str]:
    """Examples and starters are built outside the tree, so the build has no command for them."""
    folders = [*ROOT.glob("reference/*/include"), *ROOT.glob("examples/*/include")]
    return [
        *(["-std=c++20"] if source.suffix == ".cpp" else []),
        *(f"-I{folder}" for folder in [ROOT / "framework/include", *sorted(folders)]),
        "-isystem/usr/include/eigen3",
        NAME,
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
    built = built_sources()
    listed = output_of("git", "ls-files", "-co", "--exclude-standard", "*.c", "*.cpp")
    sources = [ROOT / name for name in listed.splitlines()]
    # A peer cannot be parsed where its library is missing.
    sources = [source for source in sources if source in built or "peers" not in source.parts]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(
            pool.map(lambda s: passes(s, built.get(s) or outside_flags(s), tool), sources)
        )
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
