#!/usr/bin/env python3
"""Measures how often `assay decide` is wrong.

Each race is one run of the program: a kernel against a byte copy of its plugin, and against
another copy that idles for a tenth of the kernel's time.
"""

import argparse
import csv
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

LENGTHS_MS = (0.02, 1.0, 20.0)
RELATIONS = ("equal", "unclear", "slower", "faster")


@dataclass
class Arena:
    """Three copies of one plugin, and the case that they run."""

    build: Path
    folder: Path
    device: str

    def __post_init__(self) -> None:
        name = "cpu_paced" if self.device == "cpu" else "paced"
        plugin = self.build / "experiments/verdicts/reduce" / f"{name}.so"
        for alias in ("kernel", "copy", "slowed"):
            shutil.copy(plugin, self.folder / f"{alias}.so")

    def assay(self, *words: str) -> str:
        plugins = [f"--plugin={file.stem}={file}" for file in sorted(self.folder.iterdir())]
        case = ["--set=type=i32", "--set=n=" + ("4096" if self.device == "cpu" else "2^17")]
        command = [str(self.build / "bin/assay"), *words, *plugins, *case]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def run_ms(self, passes: int) -> float:
        table = self.assay("bench", f"reduce/kernel:passes={passes}", "--format=csv")
        return float(next(csv.DictReader(table.splitlines()))["run_ms"])

    def calibrate(self, length_ms: float) -> tuple[int, float]:
        """The passes that take about that long, and how long they take."""
        passes = 1
        for _ in range(5):
            shortfall = length_ms / self.run_ms(passes)
            if abs(shortfall - 1) < 0.05:
                break
            passes = max(1, round(passes * shortfall))
        return passes, statistics.median(self.run_ms(passes) for _ in range(3))

    def race(self, passes: int, extra_ms: float, seed: int) -> dict[str, tuple[str, float]]:
        """What each rival is called, and its run time over the kernel's."""
        rivals = [
            f"reduce/copy:passes={passes}",
            f"reduce/slowed:passes={passes}:extra_ns={round(extra_ms * 1e6)}",
        ]
        subject = f"reduce/kernel:passes={passes}"
        found = self.assay(
            "decide", subject, "--budget=0", f"--seed={seed}", "--format=json", "--against", *rivals
        )
        return {
            rival["rival"].split("/")[1].split(":")[0]: (
                rival["run"]["relation"],
                rival["run"]["median"],
            )
            for rival in json.loads(found)["verdicts"][0]["cases"][0]["rivals"]
        }


@contextmanager
def loaded(processes: int) -> Iterator[None]:
    """Keeps that many other processes busy."""
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(processes)]
    try:
        yield
    finally:
        for process in busy:
            process.kill()
            process.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=["cpu", "cuda"])
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument(
        "--races",
        type=int,
        nargs=len(LENGTHS_MS),
        default=[70] * len(LENGTHS_MS),
        metavar="N",
        help="how many with each kernel, the shortest first",
    )
    parser.add_argument("--load", type=int, default=0, help="other processes that spin meanwhile")
    arguments = parser.parse_args()

    print("| kernel | rival | its median time | " + " | ".join(RELATIONS) + " |")
    print("|--:|---|--:|" + "--:|" * len(RELATIONS))
    with tempfile.TemporaryDirectory() as folder:
        arena = Arena(arguments.build, Path(folder), arguments.device)
        for length_ms, count in zip(LENGTHS_MS, arguments.races, strict=True):
            passes, run_ms = arena.calibrate(length_ms)
            with loaded(arguments.load):
                races = [arena.race(passes, run_ms / 10, seed) for seed in range(count)]
            for rival in ("copy", "slowed"):
                counts = Counter(race[rival][0] for race in races)
                ratio = statistics.median(race[rival][1] for race in races)
                cells = " | ".join(str(counts[relation]) for relation in RELATIONS)
                print(f"| {run_ms:.3g} ms | {rival} | {ratio:.3f} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
