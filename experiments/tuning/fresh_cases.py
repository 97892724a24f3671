#!/usr/bin/env python3
"""Measures `auto` against the fastest variant with the same guarantees, on fresh cases.

The cases are drawn from the timed domain with a seed that no rule was tuned on. Every variant has
its default options. A difference under 2 microseconds counts as none.
"""

import argparse
import csv
import json
import statistics
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

FLOOR_MS = 0.002


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Other arguments go to assay.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("variant", help="such as reduce/auto or scan/cpu_auto")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    arguments, flags = parser.parse_known_args()

    def assay(*words: str) -> str:
        command = [str(arguments.build / "bin/assay"), *words]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    listed = json.loads(assay("list", arguments.variant.split("/")[0], "--format=json"))
    auto = next(variant for variant in listed if variant["variant"] == arguments.variant)

    def is_rival(variant: Any) -> bool:
        needed = {"deterministic"} & set(auto["properties"].split())
        alike = variant["device"] == auto["device"] and variant["peer"] == "no"
        return alike and needed <= set(variant["properties"].split())

    # `tune` races these on drawn cases. It would also vary any option that is not given.
    settings = [":".join([v["variant"], *v["options"].split()]) for v in listed if is_rival(v)]
    table = assay("tune", *settings, f"--seed={arguments.seed}", "--format=csv", *flags)
    times: dict[str, dict[str, float]] = defaultdict(dict)
    for row in csv.DictReader(table.splitlines()):
        if row["run_ms"]:
            times[row["case"]][row["variant"].split(":")[0]] = float(row["run_ms"])

    found = []
    for case, by_variant in times.items():
        own = by_variant.pop(arguments.variant)
        fastest = min(by_variant, key=by_variant.__getitem__)
        least = by_variant[fastest]
        found.append((own / least if abs(own - least) >= FLOOR_MS else 1, fastest, case))
    found.sort(reverse=True)
    mean = statistics.geometric_mean(ratio for ratio, _, _ in found)
    print(f"{arguments.variant} on {len(found)} cases: {mean:.3f}x the least time on average.")
    for ratio, fastest, case in found[:5]:
        print(f"  {ratio:.2f}x {fastest} at {case}")


if __name__ == "__main__":
    main()
