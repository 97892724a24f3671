#!/usr/bin/env python3
"""Measures how often `assay compare` and `assay decide` give the right answer.

Each trial is one run of the program, with a seed of its own:

  slowdown   compare, of a 1 ms CPU kernel and a build that does a tenth more work
  identical  compare, of that kernel and a byte copy of its plugin
  niche      a search, for a kernel that is 1.3x faster than its rival on 1% of the domain
  copy       a search, for a byte copy of a variant against the original
  drops      a search, for the variants that have DROP in --record against those that stay
"""

import argparse
import csv
import json
import math
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

ONE_ROW = ["rows=1", "components=1", "type=i32", "op=sum", "lengths=equal", "result=device"]
LEAST_N, MOST_N = 2**10, 2**20


@dataclass
class Trials:
    build: Path
    folder: Path
    device: str
    variant: str
    record: Path | None
    flags: list[str]

    def assay(self, *words: str | Path) -> str:
        run = subprocess.run([self.build / "bin/assay", *words], stdout=subprocess.PIPE, text=True)
        if run.returncode > 1:
            run.check_returncode()
        return run.stdout

    def verdict(self, seed: int, *words: str | Path) -> Any:
        return json.loads(self.assay(*words, f"--seed={seed}", "--format=json", *self.flags))

    def plugin(self, name: str) -> Path:
        return self.build / f"experiments/verdicts/reduce/{name}.so"

    def copy_of(self, plugin: Path, seed: int) -> Path:
        return Path(shutil.copy(plugin, self.folder / f"copy{seed}.so"))

    @cached_property
    def passes_in_1_ms(self) -> int:
        plugin = f"--plugin={self.plugin('cpu_paced')}"
        case = ["--set=type=i32", "--set=n=4096", "--format=csv"]
        table = self.assay("bench", "reduce/cpu_paced:passes=1000", plugin, *case)
        return 10 * round(100 / float(next(csv.DictReader(table.splitlines()))["run_ms"]))

    def compare(self, new: Path, seed: int) -> str:
        # Only a small part of the domain is checked, since each of its runs takes as long.
        case = ["--set=type=i32", "--set=n=4096", "--within=n=0..99", "--budget=28"]
        passes = f"*:passes={self.passes_in_1_ms}"
        found = self.verdict(seed, "compare", self.plugin("cpu_paced"), new, passes, *case)
        return str(found["verdicts"][0]["verdict"])

    def slowdown(self, seed: int) -> str:
        return self.compare(self.plugin("cpu_slowed"), seed)

    def identical(self, seed: int) -> str:
        return self.compare(self.copy_of(self.plugin("cpu_paced"), seed), seed)

    def niche(self, seed: int) -> str:
        """Nothing leads to the niche: outside it, the two kernels do the same work."""
        width = math.log(MOST_N / LEAST_N) / 100
        first = LEAST_N * math.exp(random.Random(seed).uniform(0, 99 * width))
        name = "cpu_paced" if self.device == "cpu" else "paced"
        rival = f"reduce/{name}:passes=260"
        subject = f"{rival}:niche_from={round(first)}:niche_to={round(first * math.exp(width))}"
        within = [f"--within={one}" for one in [*ONE_ROW, f"n={LEAST_N}..{MOST_N}"]]
        plugin = f"--plugin={self.plugin(name)}"
        return summary(self.verdict(seed, "decide", subject, plugin, *within, "--against", rival))

    def copy(self, seed: int) -> str:
        copy = self.copy_of(self.build / f"lib/assay/plugins/{self.variant}.so", seed)
        return summary(
            self.verdict(seed, "decide", f"--plugin=copy={copy}", "--against", self.variant)
        )

    def drops(self, seed: int) -> str:
        """A draw contradicts a DROP if no variant that stays takes it, or comes within 15%."""
        if self.record is None:
            sys.exit("The trial drops needs --record.")
        given = json.loads(self.record.read_text("utf-8"))["verdicts"]
        bounds = {v["variant"]: v["search"]["niche_bound"] for v in given if v["verdict"] == "DROP"}
        if not bounds:
            return "No variant has DROP."
        against = [f"--against={v['variant']}" for v in given if v["variant"] not in bounds]
        found = self.verdict(1000 + seed, "decide", *bounds, *against, "--margin=15")
        lines = []
        for fresh in found["verdicts"]:
            name, search = fresh["variant"], fresh["search"]
            wins, draws = search["fastest"] + search["alone"], search["draws"]
            standing = "CONTRADICTED" if wins > bounds[name] * draws else "stands"
            lines.append(f"{name} {standing}: won {wins} of {draws}, bound {bounds[name]:.1%}")
        return "\n".join(lines)


def summary(results: Any) -> str:
    (verdict,) = results["verdicts"]
    return " for ".join([verdict["verdict"], *verdict["kept_for"][:1]])


def timed(trial: Callable[[int], str], seed: int) -> tuple[str, float]:
    start = time.monotonic()
    return trial(seed), time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Other arguments go to assay.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("trial", choices=["slowdown", "identical", "niche", "copy", "drops"])
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=1, help="how many run at once")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cuda", help="for niche")
    parser.add_argument("--variant", default="scan/lookback", help="for copy")
    parser.add_argument("--record", type=Path, help="for drops: a file from search.py")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    arguments, flags = parser.parse_known_args()

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(arguments.jobs) as pool:
        trials = Trials(
            arguments.build,
            Path(folder),
            arguments.device,
            arguments.variant,
            arguments.record,
            flags,
        )
        trial = getattr(trials, arguments.trial)
        found = list(pool.map(lambda seed: timed(trial, seed), range(1, arguments.runs + 1)))
    for answer, count in Counter(answer for answer, _ in found).most_common():
        print(f"{count} of {len(found)}:", answer, sep="\n" if "\n" in answer else " ")
    seconds = [took for _, took in found]
    print(
        f"The median run took {statistics.median(seconds):.1f} s, the longest {max(seconds):.1f}."
    )


if __name__ == "__main__":
    main()
