#!/usr/bin/env python3
"""Fills the manual's tables and plot from experiments/results/ and the registry.

A table stands between `<!-- table: KIND OPERAND... -->` and `<!-- end -->`. KIND is one of
TABLES below. An operand is the name of a results file, or one of:

  only=REGEX   keep the rows whose "variant case" it matches
  down=variant a row for each variant, in place of one for each case
  omit=REGEX   leave the settings that it matches out of the cases' names
  of=NAME      for "lead": the variant that is set against the fastest peer
  errors=yes   for "lead": add the relative errors
"""

import argparse
import csv
import json
import math
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"(<!-- table: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)
PLOTS = {"docs/block-gather.svg": "reproduce-block-gather"}

#: The README's figures: a title, the record, a regex for the case, our variant, and its peer.
HEADLINES = [
    (
        "[type-1 NUFFT](docs/nufft.md) of 1e7 f64 points to 128^3 modes, tol 1e-12",
        "nufft-f64",
        "kind=1 ",
        "auto",
        "cuFINUFFT 2.5.1's best method",
    ),
    (
        "[spread](docs/spread.md) 1e8 f32 points to 512^3, tol 1e-6",
        "spread-survey",
        "grid=512x512x512 points=1e8 type=f32 tol=1e-6 kernel=polynomial distribution=uniform",
        "tensor_sweep",
        "cuFINUFFT 2.5.1's best method",
    ),
    (
        "[transpose](docs/transpose.md) 10007 x 19997 f32 in place",
        "transpose",
        "rows=10007 cols=19997 type=f32",
        "two_pass",
        "cuBLAS, with a full copy",
    ),
    (
        "[all eigenvalues](docs/bisection.md), n = 2,048, f64, tol 1e-13",
        "bisection-cusolver",
        "n=2048 type=f64 tol=1e-13",
        "root_fit",
        "cuSOLVER's dense syevd",
    ),
    (
        "[sum](docs/reduce.md) 2^28 f64, correctly rounded",
        "reduce",
        "n=268435456 type=f64",
        "exact",
        "CUB 3.5's plain sum",
    ),
    (
        "[scan](docs/scan.md) 2^28 f32, deterministically",
        "scan",
        "n=268435456 type=f32",
        "deterministic",
        "CUB 3.5's deterministic scan",
    ),
]

Rows = list[list[str]]
Cell = tuple[str, str, str]  # Variant, case and text.


@dataclass
class Request:
    program: Path
    names: list[str]
    options: dict[str, str]

    def assay(self, *words: str | Path) -> str:
        command = [self.program, *words]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def report(self, name: str, *flags: str | Path) -> str:
        return self.assay("report", ROOT / f"experiments/results/{name}.json", *flags)

    def timings(self, name: str) -> list[dict[str, str]]:
        rows = csv.DictReader(self.report(name, "--format=csv").splitlines())
        return [row for row in rows if row["run_ms"]]

    def results(self, name: str) -> Any:
        return json.loads(self.report(name, "--format=json"))

    def wants(self, variant: str, case: str) -> bool:
        return re.search(self.options.get("only", ""), f"{variant} {case}") is not None


def short(variant: str) -> str:
    return f"`{variant.split('/')[1]}`"


def digits(value: float) -> str:
    return f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.0995 else f"{share:.1%}"


def pivot(
    request: Request, title: str, cells: Iterable[Cell], heading: Callable[[str], str] = short
) -> Rows:
    """Cases are named by the settings that tell them apart."""
    omitted = re.compile(request.options.get("omit", "")).fullmatch
    kept = [cell for cell in cells if request.wants(cell[0], cell[1])]
    shared = set.intersection(*(set(case.split()) for _, case, _ in kept))
    table = {}
    for variant, case, text in kept:
        own = " ".join(word for word in case.split() if word not in shared and not omitted(word))
        key = own or case, heading(variant)
        table[key[::-1] if request.options.get("down") == "variant" else key] = text
    rows = dict.fromkeys(row for row, _ in table)
    columns = dict.fromkeys(column for _, column in table)
    body = [[row, *(table.get((row, column), "") for column in columns)] for row in rows]
    return [[title, *columns], *body]


def column(key: str, title: str, show: Callable[[float], str]) -> Callable[[Request], Rows]:
    def table(request: Request) -> Rows:
        rows = [row for name in request.names for row in request.timings(name)]
        return pivot(request, title, ((r["variant"], r["case"], show(float(r[key]))) for r in rows))

    return table


def peers_in(request: Request, name: str) -> set[str]:
    return {v["name"] for v in request.results(name)["variants"] if "peer" in v["properties"]}


def ratios(request: Request) -> Rows:
    """The run time of each case's fastest peer over each of our variants'."""
    rows, peers = request.timings(request.names[0]), peers_in(request, request.names[0])
    cells: list[Cell] = []
    for ours in (row for row in rows if row["variant"] not in peers):
        theirs = (row for row in rows if row["variant"] in peers and row["case"] == ours["case"])
        best = min(float(row["run_ms"]) for row in theirs)
        cells.append((ours["variant"], ours["case"], f"{best / float(ours['run_ms']):.2f}"))
    return pivot(request, "the peer's time over ours", cells)


def lead(request: Request) -> Rows:
    """One variant's medians, and those of each case's fastest peer as multiples of them."""
    peers = {peer for name in request.names for peer in peers_in(request, name)}
    rows = [row for name in request.names for row in request.timings(name)]

    def run(row: dict[str, str]) -> float:
        return float(row["run_ms"])

    def total(row: dict[str, str]) -> float:
        return float(row["prepare_ms"]) + run(row)

    cells: list[Cell] = []
    for ours in (row for row in rows if row["variant"].endswith("/" + request.options["of"])):
        theirs = [row for row in rows if row["variant"] in peers and row["case"] == ours["case"]]
        best = min(theirs, key=run)
        figures = {
            "prepare, ms": digits(float(ours["prepare_ms"])),
            "run, ms": digits(run(ours)),
            "best peer": " ".join(best["variant"].split(":")[1:]) or best["variant"].split("/")[1],
            "its run, ms": digits(run(best)),
            "lead": f"{run(best) / run(ours):.1f}",
            "with prepare": f"{min(map(total, theirs)) / total(ours):.1f}",
        }
        if "errors" in request.options:
            errors = (f"{float(row['relative_error']):.1e}" for row in (ours, best))
            figures["our error, and its"] = ", ".join(errors)
        cells += [(title, ours["case"], text) for title, text in figures.items()]
    return pivot(request, f"`{request.options['of']}`", cells, heading=str)


def headlines(request: Request) -> Rows:
    table = [["task", "variant", "ms", "peer", "its ms"]]
    for title, name, case, ours, peer in HEADLINES:
        peers = peers_in(request, name)
        rows = [row for row in request.timings(name) if re.match(case, row["case"])]
        (own,) = (float(row["run_ms"]) for row in rows if row["variant"].endswith("/" + ours))
        best = min(float(row["run_ms"]) for row in rows if row["variant"] in peers)
        table.append([title, f"`{ours}`", digits(own), peer, digits(best)])
    return table


def phases(request: Request) -> Rows:
    """The median prepare, and the parts of one run."""
    cells: list[Cell] = []
    for case in (case for name in request.names for case in request.results(name)["cases"]):
        for entry in case["entries"]:
            if request.wants(entry["variant"], case["label"]):
                prepare = statistics.median(sample[2] for sample in entry["samples"])
                parts = [("prepare", prepare), *entry["phases"]]
                cells += [(name, case["label"], digits(ms)) for name, ms in parts]
    everything = replace(request, options=request.options | {"only": ""})
    return pivot(everything, "ms", cells, heading=str)


def quantiles(request: Request) -> Rows:
    """A row for each file and type, and in an experiment for each group of cases."""
    table = [["share of the ceiling", "cases", "least", "10th percentile", "median", "most"]]
    for name in request.names:
        groups = {case["label"]: case.get("groups", []) for case in request.results(name)["cases"]}
        by_title: dict[str, list[float]] = {}
        for row in request.timings(name):
            if request.wants(row["variant"], row["case"]):
                kind = next(word for word in row["case"].split() if word.startswith("type="))
                title = " ".join([f"`{name}.json`", *groups[row["case"]], kind])
                by_title.setdefault(title, []).append(float(row["ceiling_share"]))
        for title, shares in by_title.items():
            deciles = statistics.quantiles(shares, n=10)
            figures = min(shares), deciles[0], statistics.median(shares), max(shares)
            table.append([title, str(len(shares)), *map(percent, figures)])
    return table


def grounds(verdict: Any) -> str:
    search, merits = verdict["search"], verdict["kept_for"]
    if not merits:
        modal = "is under" if verdict["verdict"] == "DROP" else "may be"
        return f"a niche {modal} {percent(math.ceil(1000 * search['niche_bound']) / 1000)}"
    reasons = []
    if "speed" in merits or ("replacing" in merits and search["fastest"] > 0):
        share = percent(max(search["fastest"], 1) / search["draws"])
        where = f", mostly where {search['region']}" if search["region"] else ""
        reasons.append(f"fastest on {'' if search['fastest'] else 'under '}{share}{where}")
    words = {"replacing": "replaces some that get DROP", "support": "alone takes some inputs"}
    reasons += [words.get(merit, f"for {merit}") for merit in merits if merit != "speed"]
    return "; ".join(reasons)


def verdicts(request: Request) -> Rows:
    """The operands name records of experiments/verdicts/search.py."""
    table = [["variant", "verdict", "cases drawn", "grounds"]]
    for name in request.names:
        record = ROOT / f"experiments/verdicts/results/{name}.json"
        for one in json.loads(record.read_text("utf-8"))["verdicts"]:
            draws = str(one["search"]["draws"])
            table.append([f"`{one['variant']}`", one["verdict"], draws, grounds(one)])
    return table


def claims(request: Request) -> Rows:
    """The table of claims in an experiment's report, so that the two agree in their units."""
    report = request.report(request.names[0], "--format=markdown")
    lines = report.split("### Claims\n\n")[1].split("\n\n")[0].splitlines()
    head, _rule, *body = ([cell.strip() for cell in line[2:-2].split(" | ")] for line in lines)
    return [head, *body]


def variants(request: Request) -> Rows:
    """Peers are left out: which of them are built depends on the machine."""
    listed = json.loads(request.assay("list", request.names[0], "--format=json"))
    has_kernels = any((ROOT / "plugins" / request.names[0]).glob("*.cu"))
    if has_kernels and not any(variant["device"] == "cuda" for variant in listed):
        sys.exit("The tables of variants need a build with CUDA.")
    ours = [variant for variant in listed if variant["peer"] == "no"]
    ours.sort(key=lambda variant: variant["device"] == "cpu")
    table = [["variant", "idea", "properties", "accuracy"]]
    for variant in ours:
        properties = ", ".join(variant["properties"].split())
        table.append([short(variant["variant"]), variant["idea"], properties, variant["accuracy"]])
    return table if len({row[-1] for row in table[1:]}) > 1 else [row[:-1] for row in table]


TABLES: dict[str, Callable[[Request], Rows]] = {
    "run": column("run_ms", "run, ms", digits),
    "prepare": column("prepare_ms", "prepare, ms", digits),
    "share": column("ceiling_share", "share of the ceiling", percent),
    "ratios": ratios,
    "lead": lead,
    "headlines": headlines,
    "phases": phases,
    "quantiles": quantiles,
    "verdicts": verdicts,
    "claims": claims,
    "variants": variants,
}


def markdown(rows: Rows) -> str:
    numeric = [
        all(re.fullmatch(r"[\d.%]*", cell) for cell in cells)
        for cells in zip(*rows[1:], strict=True)
    ]
    rule = "|" + "".join("--:|" if flag else "---|" for flag in numeric) + "\n"
    head, *body = ["| " + " | ".join(row) + " |\n" for row in rows]
    return head + rule + "".join(body)


def filled(program: Path, text: str) -> str:
    def fill(block: re.Match[str]) -> str:
        kind, *operands = shlex.split(block[2])
        names = [word for word in operands if "=" not in word]
        options = dict(word.split("=", 1) for word in operands if "=" in word)
        return f"{block[1]}{markdown(TABLES[kind](Request(program, names, options)))}\n{block[3]}"

    return BLOCK.sub(fill, text)


def first_plot(program: Path, name: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Request(program, [], {}).report(name, "--svg", folder)
        return Path(folder, f"{name}-1.svg").read_text("utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one is stale")
    arguments = parser.parse_args()
    program = arguments.build / "bin/assay"

    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    wanted = {page: filled(program, page.read_text("utf-8")) for page in pages}
    wanted |= {ROOT / file: first_plot(program, name) for file, name in PLOTS.items()}
    stale = [f for f, text in wanted.items() if not f.exists() or f.read_text("utf-8") != text]
    if arguments.check and stale:
        sys.exit("Run experiments/manual.py, for: " + ", ".join(file.name for file in stale))
    for file in stale:
        file.write_text(wanted[file], "utf-8")


if __name__ == "__main__":
    main()
