"""The transforms on NumPy arrays, their accuracy, their judge and their example."""

import re
import subprocess
import sys

import numpy as np
import pytest
from support import EXAMPLES
from transforms import Transforms, error, lattice, matrix, noise

import assay


class TestNumPy(Transforms):
    put = staticmethod(np.array)
    get = staticmethod(np.asarray)


@pytest.mark.parametrize("sigma_percent", [125, 150, 200])
def test_the_error_is_within_the_tolerance_and_no_cell_of_width_is_wasted(sigma_percent):
    random = np.random.default_rng(4)
    points, strengths = random.uniform(-3, 3, (1, 500)), noise(random, 500)
    exact = matrix(points, lattice((960,)), 1) @ strengths
    for tol in np.geomspace(0.03, 1e-9, 40):
        keywords = {"modes": 960, "tol": tol, "sigma_percent": sigma_percent}
        found = assay.run("nufft/cpu_serial", points=points[0], strengths=strengths, **keywords)
        assert tol / 16 < error(found, exact) < 1.1 * tol


def test_misuse_is_named():
    x, plan = np.zeros(3), assay.nufft.Plan(1, (4, 4))
    plan.setpts(x, x)
    for call, message in [
        (lambda: plan.execute(np.ones(4, "c16")), r"needs the shape \(3,\)"),
        (lambda: plan.execute(np.ones(3, "c8")), "got c64, needs c128"),
        (lambda: plan.execute(np.ones(3, "c16"), np.ones((4, 4), "c16").T), "contiguous"),
        (lambda: plan.setpts(x), "setpts needs x, y"),
        (lambda: plan.setpts(x, x[:2]), "a vector of"),
        (lambda: assay.nufft.Plan(1, 8, eps=1e-9, dtype="complex64").setpts(x), "precision of f32"),
        (lambda: assay.nufft.Plan(1, 8, modeorder=1), "modeord"),
        (lambda: assay.nufft.Plan(1, 8, spreadinterponly=1), "not supported"),
        (lambda: assay.nufft.Plan(3, 4), "a dimension of 1, 2 or 3"),
        (lambda: assay.run("nufft", points=x, strengths=x), "strengths and modes for kind 1"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            call()


def spoiled(name, before=lambda a: None, after=lambda result: None):
    def variant(points, strengths, result, tol, sign):
        inputs = {"points": points, "strengths": strengths.copy(), "tol": tol, "sign": sign}
        before(inputs)
        assay.run("nufft/cpu_serial", modes=result.shape[::-1], out=result, **inputs)
        after(result)

    return assay.variant("nufft", name=name, allocates=True)(variant)


@pytest.mark.parametrize("points", [300, 5000])  # With the second, only some modes are summed.
def test_the_judge_notices_each_fault(points):
    variants = [
        spoiled("right"),
        spoiled("is_a_cell_too_narrow", lambda a: a.update(tol=10 * a["tol"])),
        spoiled("has_the_other_sign", lambda a: a.update(sign=-a["sign"])),
        spoiled("drops_a_point", lambda a: a["strengths"][-1:].fill(0)),
        spoiled("rounds_the_points", lambda a: a.update(points=a["points"].astype("f4"))),
        spoiled("is_scaled", after=lambda result: np.multiply(result, 1 + 1e-8, out=result)),
        spoiled("loses_the_last_mode", after=lambda result: result[-1, -1:].fill(0)),
        spoiled("has_a_nan", after=lambda result: result[5, 7:8].fill(np.nan)),
    ]
    case = {"modes": "40x33", "points": points, "type": "f64", "tol": 1e-9}
    report = assay.check(*variants, set=case)
    assert {row.variant for row in report.failures} == {v.name for v in variants[1:]}
    assert 2e-10 < report.rows[0].relative_error < 1e-9


def test_the_example_reconstructs_its_image(tmp_path):
    command = [sys.executable, EXAMPLES / "radial_mri.py", tmp_path / "image.png"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    gridded, solved = map(float, re.findall(r"error ([\d.]+)", printed))
    assert solved < 0.12 < gridded
    assert (tmp_path / "image.png").read_bytes().startswith(b"\x89PNG")
