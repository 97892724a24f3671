"""assay.run and plans on the CPU."""

import copy
import ctypes
import shutil
import subprocess
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from calls import Calls
from support import EXAMPLES, TESTS

import assay
from assay import _abi


class TestNumPy(Calls):
    put = staticmethod(np.array)
    get = staticmethod(np.asarray)

    def address(self, array):
        return array.ctypes.data


class TestTorch(Calls):
    def put(self, array):
        return pytest.importorskip("torch").tensor(array)

    def get(self, array):
        return array.numpy()

    def address(self, array):
        return array.data_ptr()

    def test_lazy_conjugates_and_gradients(self):
        x = self.put(np.array([1 + 2j, 3j]))
        assert assay.run("reduce", values=x.conj()) == 1 - 5j
        assert assay.run("reduce", values=x.conj().imag) == -5
        assert assay.run("reduce", values=self.put(np.ones(3)).requires_grad_()) == 3
        weights, matrix = self.put(np.ones((2, 3))).requires_grad_(), self.put(np.ones((2, 3)))
        loss = (weights * matrix).sum()
        assay.run("transpose", matrix=matrix)
        with pytest.raises(RuntimeError, match="modified by an inplace operation"):
            loss.backward()
        with pytest.raises(ValueError, match="with no gradient"):
            assay.run("transpose", matrix=weights)
        with pytest.raises(TypeError, match="needs a dense one"):
            assay.run("reduce", values=x.to_sparse())


def test_contiguous_data_is_not_copied():
    x = np.ones(1 << 20)
    assay.run("reduce", values=x)
    tracemalloc.start()
    assert assay.run("reduce", values=x) == x.size
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes / 10


def test_unusual_numpy_arrays():
    x = np.arange(5.0)
    unaligned = np.frombuffer(b"\0" + x.tobytes(), offset=1)
    for values in (x.astype(">f8"), x[::-1], unaligned, list(x), np.broadcast_to(2.0, 5)):
        assert assay.run("reduce", values=values) == 10
    for values in (np.ma.masked_equal(x, 1), np.array(["a"]), x.astype(np.uint64), [[1], [1, 2]]):
        with pytest.raises((TypeError, ValueError), match="values: "):
            assay.run("reduce", values=values)
    for matrix in (np.broadcast_to(np.ones((2, 3)), (2, 3)), [[1, 2]], np.ones((4, 4))[:, :3]):
        with pytest.raises(ValueError, match="matrix: is written to"):
            assay.run("transpose", matrix=matrix)


def test_options_and_refusals_of_a_variant():
    one = {"diagonal": [2.0, 2.0], "offdiagonal": [1.0]}
    assert np.allclose(assay.run("bisection/cpu_simd:vector_bits=128", **one), [1, 3])
    with pytest.raises(assay.InvalidError, match="vector_bits=7: needs"):
        assay.run("bisection/cpu_simd", vector_bits=7, **one)
    with pytest.raises(assay.UnsupportedError, match="reduce/cpu_exact: "):
        assay.run("reduce/cpu_exact", values=[1.0], op="max")


def test_a_variant_in_python_infers_its_case_from_the_array():
    plan = assay.Plan("softmax/blocked", x=np.zeros((2, 4), "f4"), plugins=EXAMPLES / "softmax.py")
    assert plan.label.startswith("rows=2 cols=4 type=f32")
    assert np.array_equal(plan(), np.full((2, 4), 0.25))


def test_a_variant_in_python_cannot_write_to_the_callers_input():
    @assay.variant("scan")
    def careless(values):
        values += 1
        return values

    with pytest.raises(assay.Error, match="read-only"):
        assay.run(careless, values=np.frombuffer(bytes(16)))


def test_a_copy_of_a_plan_outlives_it():
    twin = copy.copy(assay.Plan("scan", values=np.ones(3)))
    assert list(twin()) == [1, 2, 3]


def test_threads_may_share_a_plan():
    plan = assay.Plan("scan", values=np.ones(100_000))
    with ThreadPoolExecutor(4) as pool:
        ends = pool.map(lambda k: plan(values=np.full(100_000, float(k)))[-1], range(40))
    assert list(ends) == [100_000 * k for k in range(40)]


def test_the_structs_have_the_layout_of_the_header(tmp_path):
    compiler = shutil.which("cc") or pytest.skip("there is no C compiler")
    lines = ["#include <stddef.h>", "#include <assay/abi.h>"]
    for struct in _abi.Struct.__subclasses__():
        name = f"assay_{struct.__name__.lower()}"
        facts = [
            f"offsetof({name}, {f}) == {getattr(struct, f).offset}" for f, _ in struct._fields_
        ]
        facts.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        lines += [f'_Static_assert({fact}, "");' for fact in facts]
    (tmp_path / "layout.c").write_text("\n".join(lines))
    include = TESTS.parents[1] / "framework/include"
    assert (
        subprocess.run(
            [compiler, "-fsyntax-only", f"-I{include}", tmp_path / "layout.c"]
        ).returncode
        == 0
    )
