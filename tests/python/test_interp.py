"""Interp is the adjoint of spread, and its judge notices small faults."""

import numpy as np
import pytest

import assay


@pytest.mark.parametrize("variant", ["interp/cpu_serial", "interp/cpu_sorted", "interp"])
@pytest.mark.parametrize("grid", [(41,), (33, 37), (32, 35, 34)])
@pytest.mark.parametrize("kernel", ["polynomial", "direct"])
def test_interp_is_the_adjoint_of_spread(variant, grid, kernel):
    random = np.random.default_rng(1)
    points = random.uniform(-20, 20, (300, len(grid)))
    strengths, values = (
        random.standard_normal((2, *shape, 2)) @ [1, 1j] for shape in ((300,), grid[::-1])
    )
    for width in (2, 7, 16):
        common = {"points": points, "width": width, "kernel": kernel}
        spread = assay.run("spread", strengths=strengths, grid=grid, **common)
        read = assay.run(variant, values=values, **common)
        assert np.vdot(spread, values) == pytest.approx(np.vdot(strengths, read), rel=1e-11)


def test_points_that_do_not_say_which_axes_are_the_grids_are_refused():
    with pytest.raises(ValueError, match="do not say which"):
        assay.run("interp", points=np.zeros((2, 3)), values=np.ones((16, 16, 16)))


def spoiled(name, spoil):
    def variant(points, kernel, values, width, period):
        inputs = {"points": points, "values": values, "kernel": kernel.copy()}
        spoil(inputs)
        return assay.run("interp/cpu_serial", period=period, **inputs)

    return assay.variant("interp", name=name)(variant)


FAULTS = {
    "right": lambda a: None,
    "conjugates": lambda a: a.update(values=a["values"].conj()),
    "is_a_cell_off": lambda a: a.update(values=np.roll(a["values"], 1, -1)),
    "drops_a_weight": lambda a: a["kernel"][:, -1].fill(0),
    "drops_a_term": lambda a: a["kernel"][0].fill(0),
    "rounds_the_values": lambda a: a.update(values=a["values"].astype("c8").astype("c16")),
    "rounds_the_points": lambda a: a.update(points=a["points"].astype("f4").astype("f8")),
}


def test_the_judge_notices_each_fault():
    variants = [spoiled(name, spoil) for name, spoil in FAULTS.items()]
    report = assay.check(*variants, set={"grid": "32x33", "points": 50, "type": "f64"})
    assert {row.variant: row.detector for row in report.rows} == {
        f"interp/{name}": "" if name == "right" else "judge" for name in FAULTS
    }
