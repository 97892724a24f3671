#!/usr/bin/env python3
"""Measures how near `assay tune` comes to an exhaustive sweep, in a tenth of that sweep's time.

The sweep is `assay bench` of all 576 settings of cpu_tiles.cpp. Its ten fastest and the tuner's
choices are then raced on fresh rounds, and each choice is set against the fastest of them all.
"""

import argparse
import csv
import json
import statistics
import subprocess
import time
from pathlib import Path

SIDES = "1,2,3,4,8,12,16,32,64,128,256,512"
ALL_SETTINGS = f"transpose/cpu_tiles:down={SIDES}:across={SIDES}:tile_order=0,1:element_order=0,1"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=5, help="how many seeds the tuner gets")
    parser.add_argument("--rounds", type=int, default=10, help="for each setting in the sweep")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    arguments = parser.parse_args()
    plugin = arguments.build / "experiments/tuning/transpose/cpu_tiles.so"

    def assay(*words: str) -> tuple[str, float]:
        start = time.monotonic()
        case = [f"--plugin={plugin}", "--set=rows=1024", "--set=cols=768"]
        command = [str(arguments.build / "bin/assay"), *words, *case]
        out = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        return out, time.monotonic() - start

    def bench(settings: list[str], rounds: int) -> tuple[dict[str, float], float]:
        table, seconds = assay("bench", *settings, f"--rounds={rounds}", "--format=csv")
        rows = csv.DictReader(table.splitlines())
        return {row["variant"]: float(row["run_ms"]) for row in rows}, seconds

    swept, sweep_s = bench([ALL_SETTINGS], arguments.rounds)
    spread = max(swept.values()) / min(swept.values())
    print(f"The sweep took {sweep_s:.0f} s. Its times differ by {spread:.1f}x.")
    choices = []
    for seed in range(1, arguments.runs + 1):
        # The budget leaves room for start-up, and --within leaves out the edge cases.
        flags = [f"--budget={0.09 * sweep_s:.1f}", f"--seed={seed}", "--within=type=f32"]
        found, seconds = assay("tune", *flags, "--format=json")
        choices.append((json.loads(found)["tuning"]["best"], seconds))

    leaders = sorted(swept, key=swept.__getitem__)[:10]
    # Times differ between processes, so the final race takes several.
    races = [bench(leaders + [name for name, _ in choices], 50)[0] for _ in range(8)]
    raced = {name: statistics.geometric_mean(race[name] for race in races) for name in races[0]}
    best = min(raced.values())
    print(f"The sweep's own choice takes {raced[leaders[0]] / best:.3f}x the least time.")
    for name, seconds in choices:
        share = seconds / sweep_s
        print(f"{name} takes {raced[name] / best:.3f}x, found in {share:.1%} of the sweep's time.")


if __name__ == "__main__":
    main()
