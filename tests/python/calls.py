"""Tests of assay.run for any array library. A subclass says how to move arrays to and from it."""

import math

import numpy as np
import pytest

import assay

RANDOM = np.random.default_rng(1)


def tridiagonal(d, e):
    return np.diag(d) + np.diag(e, 1) + np.diag(e, -1)


class Calls:
    prefix = "cpu_"

    def run(self, variant, **keywords):
        moved = {k: self.put(v) if isinstance(v, np.ndarray) else v for k, v in keywords.items()}
        result = assay.run(variant, **moved)
        assert type(result) is type(self.put(np.ones(1)))
        return self.get(result)

    @pytest.mark.parametrize("shape", [(0,), (1000,), (7, 1), (0, 3), (3, 0), (7, 33), (5, 9, 3)])
    @pytest.mark.parametrize(
        "dtype", ["int32", "uint8", "bool", "float16", "float32", "complex128"]
    )
    def test_reduce_is_numpys_sum(self, shape, dtype):
        x = RANDOM.integers(0, 9, shape).astype(dtype)
        if x.dtype.kind == "c" and len(shape) == 3:
            x = np.ascontiguousarray(x[..., :2]) * (1 + 2j)
        got, wanted = self.run("reduce", values=x), x.sum(min(len(shape), 2) - 1, complex)
        assert got.shape == wanted.shape and np.array_equal(got, wanted)

    def test_reduce_exactly_and_by_offsets(self):
        x = RANDOM.standard_normal(1000) * 10.0 ** RANDOM.integers(-30, 30, 1000)
        assert self.run(f"reduce/{self.prefix}exact", values=x) == math.fsum(x)
        tops = self.run("reduce", values=x, offsets=np.array([0, 1, 1, 1000]), op="max")
        assert list(tops) == [x[0], -np.inf, x[1:].max()]
        assert self.run("reduce", values=np.full(4, 2**30, np.int32)) == 2**32

    def test_scan(self):
        x = RANDOM.integers(-9, 9, 5000)
        assert np.array_equal(self.run("scan", values=x), x.cumsum())
        before = self.run("scan", values=x, op="max", kind="exclusive", initial=3)
        assert np.array_equal(before, np.maximum.accumulate([3, *x[:-1]]))
        own = self.put(x)
        assert assay.run("scan", values=own, output="in_place") is own
        assert np.array_equal(self.get(own), x.cumsum())

    @pytest.mark.parametrize("turned", [False, True])
    def test_transpose_is_in_place(self, turned):
        x = RANDOM.standard_normal((37, 53))
        own = self.put(x).T if turned else self.put(x)
        result = assay.run("transpose", matrix=own)
        assert np.array_equal(self.get(result), x if turned else x.T)
        assert self.address(result) == self.address(own)

    def test_transpose_of_a_batch(self):
        x = RANDOM.standard_normal((4, 5, 7))
        assert np.array_equal(
            self.get(assay.run("transpose", matrix=self.put(x))), x.swapaxes(1, 2)
        )

    def test_scan_of_rows(self):
        x = RANDOM.integers(-9, 9, (6, 11))
        for table in (x, x[:1]):
            assert np.array_equal(
                self.get(assay.run("scan", values=self.put(table))), table.cumsum(1)
            )
        ragged = assay.run("scan", values=self.put(x[0]), offsets=self.put(np.array([0, 4, 4, 11])))
        assert np.array_equal(self.get(ragged), [*x[0, :4].cumsum(), *x[0, 4:].cumsum()])

    def test_bisection(self):
        d, e = RANDOM.standard_normal((3, 40)), RANDOM.standard_normal((3, 39))
        wanted = np.array(
            [np.linalg.eigvalsh(tridiagonal(*pair)) for pair in zip(d, e, strict=True)]
        )
        one = {"diagonal": d[0], "offdiagonal": e[0]}
        for keywords, values in [
            ({"diagonal": d, "offdiagonal": e}, wanted),
            ({"diagonal": d[:1], "offdiagonal": e[:1]}, wanted[:1]),
            ({**one, "index": (2, 4)}, wanted[0, 1:4]),
            ({**one, "value": (0, np.inf)}, wanted[0][wanted[0] > 0]),
        ]:
            got = self.run("bisection", **keywords)
            assert got.shape == values.shape and np.allclose(got, values, 0, 1e-13)

    def test_spread_takes_points_either_way_round(self):
        points, strengths = RANDOM.uniform(-3, 3, (50, 2)), RANDOM.standard_normal((2, 50)) + 1j
        # This table is a box, so each point adds its strength to 2 x 2 cells.
        wanted = np.zeros((2, 8, 16), complex)
        first = np.ceil([16, 8] * ((points / (2 * np.pi) + 0.5) % 1) - 1).astype(int)
        for (x, y), strength in zip(first, strengths.T, strict=True):
            for i, j in np.ndindex(2, 2):
                wanted[:, (y + j) % 8, (x + i) % 16] += strength
        for given in (points, np.ascontiguousarray(points.T)):
            box = {"grid": (16, 8), "kernel": np.ones((1, 2))}
            assert np.allclose(self.run("spread", points=given, strengths=strengths, **box), wanted)
        assert self.run("spread", points=points, strengths=strengths[0], grid="32x16").shape == (
            16,
            32,
        )

    def test_strided_and_misaligned_inputs_give_the_right_answer(self):
        x = RANDOM.integers(0, 99, (6, 10))
        own = self.put(x)
        for view in (lambda a: a.T, lambda a: a[::2, 1::3], lambda a: a[1:], lambda a: a[:, 3]):
            assert np.array_equal(self.get(assay.run("reduce", values=view(own))), view(x).sum(-1))
        maps = self.put(np.array([9, 2, 1, 3, 1]))[1:].reshape(2, 2)
        assert self.get(assay.run("scan", values=maps, op="affine")).tolist() == [[2, 1], [6, 4]]

    def test_a_plan_sees_its_arrays_change_and_takes_others(self):
        x, out = self.put(np.ones((2, 50))), self.put(np.zeros(2))
        plan = assay.Plan("reduce", values=x)
        first = plan()
        x += 1
        assert plan(out=out) is out
        assert [self.get(first)[0], self.get(out)[0]] == [50, 100]
        assert self.get(plan(values=self.put(np.full((50, 2), 3.0)).T)).tolist() == [150, 150]
        with pytest.raises(TypeError, match="values: got f32, needs f64"):
            plan(values=self.put(np.ones((2, 50), np.float32)))
        with pytest.raises(ValueError, match=r"needs the shape \(2, 50\)"):
            plan(values=self.put(np.ones((50, 2))))
        with pytest.raises(ValueError, match="must be contiguous"):
            plan(out=self.put(np.zeros(4))[::2])
        with pytest.raises(ValueError, match="overlaps values"):
            plan(out=x[0, :2])
        with pytest.raises(TypeError, match="to change op, make a new plan"):
            plan(op="max")

    @pytest.mark.parametrize(
        ("variant", "keywords", "message"),
        [
            ("reduce", {"values": np.ones((2, 2, 2, 2))}, "needs n, rows x n"),
            ("reduce", {"values": np.ones((2, 2, 5))}, "5 components"),
            ("reduce", {"values": np.ones(3), "op": "mean"}, "needs one of sum"),
            ("reduce", {"values": np.ones(3), "type": "i32"}, "got f64, needs i32"),
            ("reduce", {"values": np.ones(3, complex), "op": "max"}, "or a complex sum"),
            ("reduce", {"values": np.ones(3), "offsets": np.array([0, 9, 3])}, "below the one"),
            ("reduce", {"values": np.ones(3), "offsets": np.array([0, 9])}, "number of values, 3"),
            ("reduce", {"values": np.ones(3), "axis": 0}, "it takes values, offsets, op"),
            ("reduce", {}, "missing a required argument: 'values'"),
            ("reduec", {}, "did you mean 'reduce'"),
            ("scan", {"values": np.ones((2, 2, 2))}, "needs n, or rows x n"),
            ("transpose", {"matrix": np.ones((2, 2)), "out": np.ones((2, 2))}, "in place"),
            ("bisection", {"diagonal": np.ones(3), "offdiagonal": np.ones(3)}, r"shape \(2,\)"),
            ("bisection", {"diagonal": np.array([1, np.nan]), "offdiagonal": np.ones(1)}, "finite"),
            (
                "spread",
                {"points": np.array([99.0]), "strengths": np.ones(1), "grid": 64},
                "4 periods",
            ),
            (
                "spread",
                {"points": np.ones((4, 3)), "strengths": np.ones(4), "grid": (64, 64)},
                "M x 2 or 2 x M",
            ),
        ],
    )
    def test_a_wrong_call_is_refused(self, variant, keywords, message):
        with pytest.raises((TypeError, ValueError), match=message):
            self.run(variant, **keywords)
