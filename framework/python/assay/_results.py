"""What the commands return. Each is a view of one results file, by way of `assay report`."""

import csv
import functools
import html
import importlib
import json
import tempfile
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from ._program import run_program

_FAILURES = ("wrong", "crashed", "timed out")


@dataclass(frozen=True)
class Row:
    """One variant on one case: a row of --format csv. What was not measured is None."""

    variant: str
    case: str
    outcome: str
    verdict: str
    device: str
    error_share: float | None
    workspace_bytes: int | None
    create_ms: float | None
    prepare_ms: float | None
    run_ms: float | None
    run_ms_low: float | None
    run_ms_high: float | None
    samples: int | None
    items_per_s: float | None
    ceiling_share: float | None
    upload_ms: float | None
    download_ms: float | None
    relative_error: float | None
    detector: str
    reason: str


@dataclass(frozen=True)
class Verdict:
    variant: str
    verdict: str  #: Such as "KEEP", "DROP" or "REGRESSION".
    text: str


def _row(cells: dict[str, str]) -> Row:
    def value(text: str, kind: Any) -> Any:
        number = int if kind == int | None else float
        return text if kind is str else number(text) if text else None

    return Row(*(value(cells[field.name], field.type) for field in fields(Row)))


class Report:
    """The result of a command. It is true if the exit status was 0, and prints as the report."""

    def __init__(self, status: int, text: str, results: str) -> None:
        self.status = status
        self.text = text
        self._results = results

    def _render(self, *flags: str) -> str:
        with tempfile.TemporaryDirectory() as folder:
            self.save(file := Path(folder, "results.json"))
            page = Path(folder, "page.html")
            output = run_program(["report", str(file), *(flags or ("--html", str(page)))], True)
            return output.stdout if flags else page.read_text("utf-8")

    @property
    def passed(self) -> bool:
        return self.status == 0

    @functools.cached_property
    def data(self) -> dict[str, Any]:
        """All that --format json gives: see docs/results.md."""
        return dict(json.loads(self._render("--format", "json")))

    @functools.cached_property
    def rows(self) -> list[Row]:
        lines = self._render("--format", "csv").splitlines(keepends=True)
        return [_row(cells) for cells in csv.DictReader(lines)]

    @property
    def failures(self) -> list[Row]:
        return [row for row in self.rows if row.outcome in _FAILURES]

    def require(self) -> None:
        """Raises an AssertionError that holds the whole report, unless the command passed."""
        __tracebackhide__ = True  # This is for pytest.
        if not self.passed:
            raise AssertionError(f"{self._summary()}\n\n{self.text}")

    def save(self, file: str | Path) -> None:
        """Writes the results file, which `assay report` and `compare` read."""
        Path(file).write_text(self._results, "utf-8")

    def to_pandas(self) -> Any:
        """Returns the rows, with a further column for each parameter of the cases."""
        settings = {(c["device"], c["label"]): c["settings"] for c in self.data["cases"]}
        columns = [field.name for field in fields(Row)]
        pandas = importlib.import_module("pandas")
        frame = pandas.DataFrame(map(asdict, self.rows), columns=columns)
        numbers = {field.name: float for field in fields(Row) if field.type is not str}
        cases = pandas.DataFrame(settings.get((row.device, row.case), {}) for row in self.rows)
        cases = cases.rename(columns={name: f"{name}_parameter" for name in columns})
        return frame.astype(numbers).join(cases)

    def _summary(self) -> str:
        if not self.passed and self.failures:
            first = self.failures[0]
            reason = first.reason.partition("\\x0a")[0].partition("\n")[0]
            return f"{first.variant}: {first.outcome} ({first.detector}) at {first.case}: {reason}"
        return " ".join(self.text.partition("\n\n")[0].split())

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(self.text)

    def _repr_html_(self) -> str:
        """The page has a style sheet of its own, so it goes in a frame."""
        style = "width:100%;height:36em;border:0;resize:vertical"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(self._render())}"></iframe>'


class Decision(Report):
    @property
    def verdicts(self) -> dict[str, Verdict]:
        found = self.data.get("verdicts", [])
        return {v["variant"]: Verdict(v["variant"], v["verdict"], v["text"]) for v in found}


class Comparison(Decision):
    @property
    def regressions(self) -> list[Verdict]:
        return [one for one in self.verdicts.values() if one.verdict == "REGRESSION"]


class Tuning(Report):
    @property
    def best(self) -> str | None:
        """The best single setting, as `variant:option=value`; None if none can be recommended."""
        return self.data.get("tuning", {}).get("best")  # type: ignore[no-any-return]

    @property
    def rule(self) -> dict[str, Any] | None:
        """The tree that docs/tuning.md describes."""
        return self.data.get("tuning", {}).get("rule")  # type: ignore[no-any-return]
