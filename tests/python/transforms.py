"""What assay.nufft promises for the arrays of any library. A subclass says how to move them."""

import numpy as np
import pytest

import assay
from assay import nufft

MODES = [(37,), (12, 9), (5, 8, 7)]


def noise(random, *shape):
    return random.standard_normal((*shape, 2)) @ [1, 1j]


def matrix(points, frequencies, sign):
    return np.exp(sign * 1j * frequencies.T @ points)


def lattice(modes, modeord=0):
    axes = [np.arange(n) - n // 2 for n in modes]
    axes = [np.fft.ifftshift(axis) if modeord else axis for axis in axes]
    return np.reshape(np.meshgrid(*axes, indexing="ij"), (len(modes), -1))


def error(found, exact):
    return np.linalg.norm(np.ravel(found) - np.ravel(exact)) / np.linalg.norm(exact)


class Transforms:
    @pytest.mark.parametrize("modes", MODES)
    @pytest.mark.parametrize(("kind", "modeord", "isign"), [(1, 0, None), (1, 1, -1), (2, 0, None)])
    def test_types_1_and_2_and_their_adjoints_are_the_sums(self, modes, kind, modeord, isign):
        random = np.random.default_rng(1)
        points = random.uniform(-30, 30, (len(modes), 200))
        plan = nufft.Plan(kind, modes, 2, 1e-10, isign, modeord=modeord)
        plan.setpts(*map(self.put, points))
        sign = isign or (1 if kind == 1 else -1)
        to_modes = matrix(points, lattice(modes, modeord), sign if kind == 1 else -sign)
        forth, back = (plan.execute, plan.execute_adjoint)[:: 1 if kind == 1 else -1]
        strengths, coefficients = noise(random, 2, 200), noise(random, 2, *modes)
        found = self.get(forth(self.put(strengths)))
        assert found.shape == (2, *modes)
        assert error(found, strengths @ to_modes.T) < 1.3e-10
        found = self.get(back(self.put(coefficients)))
        assert error(found, coefficients.reshape(2, -1) @ to_modes.conj()) < 1.3e-10

    @pytest.mark.parametrize("dim", [1, 2, 3])
    @pytest.mark.parametrize("count", [3, 150])
    def test_type_3_and_its_adjoint_are_the_sums(self, dim, count):
        random = np.random.default_rng(2)
        points = random.uniform(5, 9, (dim, count))
        frequencies = random.uniform(-40, -25, (dim, 90))
        plan = nufft.Plan(3, dim, eps=1e-8)
        plan.setpts(
            *map(self.put, points), **dict(zip("stu", map(self.put, frequencies), strict=False))
        )
        sums = matrix(points, frequencies, 1)
        strengths, results = noise(random, count), noise(random, 90)
        assert error(self.get(plan.execute(self.put(strengths))), sums @ strengths) < 3e-8
        assert (
            error(self.get(plan.execute_adjoint(self.put(results))), results @ sums.conj()) < 3e-8
        )

    def test_a_plan_takes_new_points_and_keeps_its_own_copy(self):
        plan, out = nufft.Plan(1, 4, eps=1e-4), self.put(np.zeros(4, "c8"))
        for count in (1, 0, 3):
            x = self.put(np.full(count, np.pi / 2, "f4"))
            plan.setpts(x)
            x *= 0
            assert plan.execute(self.put(np.ones(count, "c8")), out) is out
            assert self.get(out) == pytest.approx(count * np.array([-1, -1j, 1, 1j]), abs=2e-3)
        assert plan.dtype == np.complex64

    def test_the_functions_plan_and_execute(self):
        random = np.random.default_rng(3)
        points, strengths = random.uniform(-3, 3, (2, 50)), noise(random, 50)
        x, y, c = map(self.put, (*points, strengths))
        sums = matrix(points, lattice((6, 9)), 1)
        modes = nufft.nufft2d1(x, y, c, (6, 9))
        assert error(self.get(modes), sums @ strengths) < 2e-6
        exact = self.get(modes).ravel() @ sums.conj()
        assert error(self.get(nufft.nufft2d2(x, y, modes)), exact) < 2e-6
        exact = matrix(points[:1], points[1:], -1) @ strengths
        assert error(self.get(nufft.nufft1d3(x, c, y, isign=-1)), exact) < 2e-6

    @pytest.mark.parametrize("bad", [np.nan, np.inf])
    def test_a_point_that_is_not_finite_is_refused_and_leaves_no_points(self, bad):
        plan, good = nufft.Plan(1, (4, 4)), self.put(np.zeros(3))
        plan.setpts(good, good)
        with pytest.raises(ValueError, match="points: has a coordinate that is not finite"):
            plan.setpts(good, self.put(np.array([0, bad, 0])))
        with pytest.raises(ValueError, match="call setpts first"):
            plan.execute(self.put(np.ones(3, "c16")))

    def test_a_transform_that_is_too_large_is_refused(self):
        x = self.put(np.zeros(3))
        with pytest.raises(assay.UnavailableError, match="memory"):
            nufft.Plan(1, (4000, 4000, 4000)).setpts(x, x, x)
        far = self.put(np.array([-1e6, 0, 1e6]))
        with pytest.raises(ValueError, match="the ranges of the points and frequencies need"):
            nufft.Plan(3, 1).setpts(far, s=far)
