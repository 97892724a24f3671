"""Variants in Python meet the same detectors as any other."""

import pytest
from support import BUILT_MUTANTS, TESTS, command

import assay

MUTANTS = TESTS / "mutants.py"
CASE = {"n": 1000, "rows": 3, "type": "i64"}
CAUGHT_BY = {
    "does_nothing": "judge",
    "drops_last_tile": "judge",
    "keeps_its_sum": "new data",
    "trusts_workspace": "poison",
    "stale_counter": "second run",
    "changes_input": "read-only",
    "writes_past_end": "canary",
    "reads_past_end": "guard page",
    "assumes_alignment": "misalignment",
    "leaks": "leak",
    "leaks_descriptors": "leak",
    "changes_rounding": "settings",
    "raises": "status",
    "crashes": "worker",
    "exits": "worker",
    "hangs": "watchdog",
}
RIGHT = ["imports_late", "leaves_cycles", "compiles_for_each_shape"]


@pytest.mark.parametrize(("name", "detector"), CAUGHT_BY.items())
def test_a_mutant_is_caught(name, detector):
    timeout = 1 if name == "hangs" else 60
    report = assay.check(MUTANTS, f"reduce/{name}", set=CASE, timeout=timeout)
    assert report.status == 1
    assert [row.detector for row in report.failures] == [detector]


def test_lazy_imports_garbage_and_compilation_raise_no_alarm():
    names = [f"reduce/{name}" for name in RIGHT]
    report = assay.check(MUTANTS, *names, set={**CASE, "n": [1, 1000, 100_000]})
    report.require()
    assert [row.outcome for row in report.rows] == ["passed"] * 9
    assert "did not apply to reduce/imports_late" in " ".join(report.text.split())


def test_temporaries_count_as_workspace():
    (row,) = assay.check(MUTANTS, "reduce/leaves_cycles", set={**CASE, "n": 100_000}).rows
    assert 2_400_000 <= row.workspace_bytes < 2_600_000


def test_an_exception_shows_the_users_traceback_and_its_command_repeats_it():
    run = command("check", "reduce/raises", "--plugin=mutants.py", "--set=type=i64", cwd=TESTS)
    assert run.returncode == 1
    assert 'File "mutants.py", line' in run.stdout
    assert '        result[:] = {}["the missing key"]\n' in run.stdout
    assert "_variant_table" not in run.stdout
    repeat = next(line for line in run.stdout.splitlines() if line.startswith("    assay check"))
    assert "KeyError: 'the missing key'" in command(*repeat.split()[1:], cwd=TESTS).stdout


def test_a_crash_takes_only_the_worker():
    report = assay.check(MUTANTS, "reduce/crashes", "reduce/cpu_simd", set=CASE)
    assert {row.variant: row.outcome for row in report.rows} == {
        "reduce/crashes": "crashed",
        "reduce/cpu_simd": "passed",
    }


def test_a_cpp_variant_keeps_its_heap_meter_beside_python():
    hiding = BUILT_MUTANTS / "transpose/cpu_hides_a_copy.so"
    report = assay.check(MUTANTS, hiding, "transpose/cpu_hides_a_copy", set={"rows": 700})
    assert [row.detector for row in report.failures] == ["allocation"]
