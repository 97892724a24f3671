"""Operations in Python get drawn cases, hostile values and shrinking."""

import numpy as np
import pytest
from support import EXAMPLES, command

import assay
from assay import _types

SOFTMAX = EXAMPLES / "softmax.py"


@assay.operation(
    x=assay.array("rows", "cols"),
    top=assay.output("rows"),
    place=assay.output("rows", type="i64"),
    rows=assay.sizes(0, 1000, 10),
    cols=assay.sizes(1, 1000),
    type=["f32", "f16", "i32"],
    where=lambda rows, cols: rows != cols,
    finite=False,
)
def row_max(x):
    return x.max(1), x.argmax(1)


def test_the_example_passes():
    run = command("check", "--plugin", SOFTMAX, "--budget=3")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "2 variants ran, and none failed a check." in run.stdout
    assert run.stderr == ""


def test_an_infinite_tolerance_excuses_a_sum_that_overflows_and_nothing_else():
    def sum_bound(x, cols, eps):
        size = abs(x).sum(1)
        return np.where(size < 3e38, cols * eps * size, np.inf)

    @assay.operation(
        x=assay.array("rows", "cols"),
        out=assay.output("rows"),
        rows=assay.sizes(1, 256),
        cols=assay.sizes(1, 2048),
        atol=sum_bound,
    )
    def row_sum(x):
        return x.sum(1)

    @row_sum.variant()
    def plain(x):
        return x.sum(1)

    @row_sum.variant()
    def all_nan(out):
        out[:] = np.nan

    cases = {"rows": 200, "cols": [84, 135], "values": ["extreme", "spike", "uniform"]}
    assay.check(plain, set=cases).require()
    assert not assay.check(all_nan, set={**cases, "values": "spike"})


def test_hostile_values_find_a_softmax_that_overflows_and_the_case_shrinks():
    @assay.variant("softmax")
    def naive(x):
        return np.exp(x) / np.exp(x).sum(1, keepdims=True)

    assert assay.check(naive, SOFTMAX, set={"rows": 9})
    report = assay.check(naive, SOFTMAX, within={"rows": (100, 400), "cols": (100, 400)})
    (failure,) = report.failures
    assert "values=uniform" not in failure.case
    (case,) = [c for c in report.data["cases"] if c["label"] == failure.case]
    small = dict(pair.split("=") for pair in case["entries"][0]["shrunk_label"].split())
    assert int(small["rows"]) * int(small["cols"]) < 100


def test_several_outputs_types_and_a_constraint():
    @row_max.variant
    def first(x, top, place):
        top[:], place[:] = x.max(1), x.argmax(1)

    @row_max.variant
    def last(x, cols):
        return x.max(1), cols - 1 - x[:, ::-1].argmax(1)

    report = assay.check(first, last, budget=2)
    assert {row.variant for row in report.failures} == {"row_max/last"}
    assert report.failures[0].reason.startswith("place[")
    frame = report.to_pandas()
    assert set(frame["type"]) == {"f32", "f16", "i32"}
    assert (frame["rows"] != frame["cols"]).all()


@pytest.mark.parametrize(
    ("tolerance", "within", "beyond"),
    [
        ({}, 0, 2**-22),
        ({"atol": 0.25}, 0.24, 0.26),
        ({"rtol": 0.1}, 0.29, 0.31),
        ({"ulps": 4}, 4 * 2**-22, 5 * 2**-22),
        ({"atol": lambda x, expected, eps: eps * 2**20 * (x + expected)}, 0.49, 0.51),
    ],
)
def test_a_tolerance_is_its_bound(tolerance, within, beyond):
    @assay.operation(x=assay.array("n"), n=assay.sizes(1, 9), **tolerance)
    def triple(x):
        return 3 * x

    def off_by(error, name):
        return assay.variant(triple, name=name)(lambda x: 3 * x + error)

    variants = off_by(within, "near"), off_by(beyond, "far"), off_by(np.nan, "nan")
    report = assay.check(*variants, input={"x": np.ones(5, np.float32)})
    assert [row.variant for row in report.failures] == ["triple/far", "triple/nan"]


def test_bf16_rounds_to_nearest_even():
    wide = np.array([1 + 2**-8, 1 + 3 * 2**-8, 1 + 2**-8 + 2**-40, -(2.0**-133), 1e39, np.inf])
    with np.errstate(all="ignore"):
        nearest = _types.widened(_types.rounded(wide, "bf16"), "bf16")
    assert list(nearest) == [1, 1 + 2**-6, 1 + 2**-7, -(2.0**-133), np.inf, np.inf]


def test_a_reference_in_pytorch():
    torch = pytest.importorskip("torch")

    @assay.operation(
        x=assay.array("n"), n=assay.sizes(1, 1 << 20), type=["f32", "bf16"], arrays="torch", ulps=1
    )
    def halve(x):
        return torch.div(x, 2)

    @halve.variant(arrays="torch")
    def multiply(x, out):
        torch.mul(x, 0.5, out=out)

    report = assay.check(multiply, budget=3)
    report.require()
    assert {"f32", "bf16"} == set(report.to_pandas()["type"])


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"n": assay.sizes(1, 9)}, "needs an input"),
        ({"x": assay.array("m")}, "'m' needs m=assay.sizes"),
        ({"x": assay.array(3), "type": ["float"]}, "type=float: needs one of"),
        ({"x": assay.array(3), "values": ["odd"]}, "'odd' is not one of"),
        ({"x": assay.array(3), "where": lambda: False}, "refuses the defaults"),
        ({"x": assay.array(3), "finit": False}, "finit=False: is no keyword"),
        ({"stream": assay.array(3)}, "'stream' has a meaning of its own"),
    ],
)
def test_a_wrong_declaration_is_refused(declared, message):
    with pytest.raises(assay.InvalidError, match=message):
        assay.operation(**declared, name="wrong")(lambda x: x)


def test_a_reference_of_another_shape_is_the_operations_fault():
    @assay.operation(x=assay.array("n"), n=assay.sizes(2, 9))
    def total(x):
        return x.sum()

    with pytest.raises(assay.Error, match=r"operation itself failed.*see assay.output"):
        assay.check(assay.variant(total, name="mine")(lambda x: x))
