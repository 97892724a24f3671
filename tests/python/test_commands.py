"""assay.check, bench, decide, tune and compare."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from support import script

import assay

FEW = {"set": {"n": 1000}, "within": {"n": (1, 9)}, "cache": "warm"}


@assay.operation(x=assay.array("n"), n=assay.sizes(1, 1 << 20))
def negate(x):
    return -x


@negate.variant(delay_ms=[4, 0, 8])
def sleepy(x, out, delay_ms):
    time.sleep(delay_ms / 1000)
    np.negative(x, out=out)


@negate.variant
def plain(x, out):
    np.negative(x, out=out)


@negate.variant
def wrong(x):
    return x


def test_bench_gives_typed_rows_a_frame_and_a_page():
    report = assay.bench(
        plain, "negate/sleepy:delay_ms=8", set={"n": [5, 6]}, rounds=8, cache="warm"
    )
    assert report.passed and len(report.rows) == 4
    assert all(row.samples >= 8 and row.run_ms > 0 for row in report.rows)
    frame = report.to_pandas()
    assert list(frame["n"]) == [5, 5, 6, 6] and frame["run_ms"].dtype == float
    assert "&lt;h1&gt;Assay on negate" in report._repr_html_()
    assert "Median times of negate" in str(report)


def test_decide_races_the_operations_other_variants():
    decision = assay.decide(sleepy, **FEW, budget=3)
    assert {row.variant for row in decision.rows} == {
        "negate/sleepy",
        "negate/plain",
        "negate/wrong",
    }
    assert list(decision.verdicts) == ["negate/sleepy"]
    assert decision.verdicts["negate/sleepy"].text.startswith(decision.rows[0].verdict)


def test_a_python_variant_races_one_in_cpp():
    @assay.variant(
        "scan", supports=lambda op, type, exclusive: (op, type, exclusive) == ("sum", "i64", 0)
    )
    def cumsum(values, result):
        np.cumsum(values, out=result)

    report = assay.bench(
        cumsum, "scan/cpu_serial", set={"n": 999, "type": "i64"}, rounds=8, cache="warm"
    )
    assert [(row.variant, row.samples) for row in report.rows] == [
        ("scan/cumsum", 8),
        ("scan/cpu_serial", 8),
    ]


def test_tune_tries_each_choice_and_emits_a_rule(tmp_path):
    tuning = assay.tune(sleepy, **FEW, budget=2, emit=tmp_path / "rule.json")
    assert {row.variant for row in tuning.rows} == {
        f"negate/sleepy:delay_ms={d}" for d in (0, 4, 8)
    }
    assert tuning.rule == {"use": tuning.best}
    assert tuning.best in (tmp_path / "rule.json").read_text()


def test_compare_finds_a_wrong_new_variant():
    comparison = assay.compare(plain, wrong, **FEW, budget=1)
    assert not comparison
    assert [one.variant for one in comparison.regressions] == ["negate/wrong"]


def test_a_failed_check_is_a_readable_assertion():
    report = assay.check(wrong, set={"n": 1})
    assert repr(report).startswith("<negate/wrong: wrong (judge) at n=1 type=f32")
    with pytest.raises(AssertionError, match=r"(?s)out\[0\] is .*--plugin \S*test_commands.py"):
        report.require()


def test_a_check_in_which_nothing_ran_does_not_pass():
    never = assay.variant(negate, name="never", supports=lambda: False)(lambda x: -x)
    assert assay.check(never, set={"n": 1}).status == 3


def test_bad_input_raises():
    with pytest.raises(assay.InvalidError, match="did you mean '--budget'"):
        assay.check(plain, budgte=1)
    with pytest.raises(TypeError, match="decorate it"):
        assay.check(len)


def test_a_script_needs_no_main_guard_and_its_top_level_runs_once(tmp_path):
    run = script(
        tmp_path,
        """
import assay, numpy as np
print("started")
def power(x, k): return x if k == 1 else x * power(x, k - 1)

@assay.operation(x=assay.array("n"), n=assay.sizes(1, 99), type="i64")
def square(x): return x * x

for k in 2, 3:
    @square.variant
    def mine(x): return np.asarray([power(one, k) for one in x])
    print(assay.check(mine, set={"n": 5}).passed)
""",
    )
    assert (run.stdout, run.stderr) == ("started\nTrue\nFalse\n", "")


def test_what_cannot_be_sent_to_a_worker_is_named():
    handle = open(os.devnull)
    held = assay.variant(negate, name="held")(lambda x: handle and -x)
    with handle, pytest.raises(assay.InvalidError, match="cannot send negate/held.*top level"):
        assay.check(held)


def test_a_finished_functions_variant_is_nobodys_rival():
    def earlier_test():
        assay.variant(negate, name="forgotten")(lambda x: x)

    earlier_test()
    names = {row.variant for row in assay.check(negate, set={"n": 1}).rows}
    assert names == {"negate/sleepy", "negate/plain", "negate/wrong"}


SIGN = -1


def test_a_tests_variant_sees_a_patched_global(monkeypatch):
    monkeypatch.setitem(globals(), "SIGN", 1)
    assert not assay.check(assay.variant(negate, name="signed")(lambda x: SIGN * x), set={"n": 1})


@pytest.mark.parametrize(
    ("function", "reason"),
    [(lambda x: 5j - x, "returned c64 for 'out', needs f32"), (lambda x, out: -x, "would be lost")],
)
def test_a_result_is_never_silently_cut_or_dropped(function, reason):
    (failure,) = assay.check(assay.variant(negate, name="odd")(function), set={"n": 9}).failures
    assert reason in failure.reason


def test_a_range_with_a_real_end_still_draws_every_kind_of_size():
    report = assay.check(plain, within={"n": (1000, 1.5e4)})
    assert (report.to_pandas()["n"] % 2 == 1).any()


def test_a_script_may_use_methods_submodules_and_caches(tmp_path):
    run = script(
        tmp_path,
        """
import assay, functools, xml.dom.minidom

@functools.cache
def one(): return len(xml.dom.minidom.parseString("<a/>").childNodes)

def define():
    @assay.operation(x=assay.array("n"), out=assay.output(), n=assay.sizes(1, 99), type="i64")
    def total(x): return x.sum()
    return total

@assay.variant(define())
def mine(x): return one() * x.sum()
assay.check(mine, set={"n": 5}).require()
""",
    )
    assert run.returncode == 0, run.stderr


def test_ctrl_c_raises_and_ends_the_worker(tmp_path):
    (tmp_path / "main.py").write_text(
        """
import assay, os, pathlib, time
@assay.variant("scan")
def stuck(result):
    print("worker", os.getpid())
    time.sleep(1000)
try:
    assay.check(stuck, set={"n": 5})
except KeyboardInterrupt:
    print("interrupted")
"""
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "main.py"], cwd=tmp_path, **pipes) as caller:
        worker = int(caller.stderr.readline().split()[1])
        caller.send_signal(signal.SIGINT)
        assert caller.stdout.read() == "interrupted\n"
    for _ in range(1000):
        if not is_running(worker):
            return
        time.sleep(0.01)
    pytest.fail("the worker outlived its caller")


def is_running(process):
    try:
        with open(f"/proc/{process}/stat") as status:
            return ") Z " not in status.read()
    except (FileNotFoundError, ProcessLookupError):
        return False
