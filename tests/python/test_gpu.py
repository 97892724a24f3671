"""Variants and calls on PyTorch's and CuPy's GPU arrays."""

import numpy as np
import pytest
from calls import Calls
from support import EXAMPLES, TESTS, require_gpu, script
from transforms import Transforms

import assay

torch, cupy = require_gpu()
MUTANTS = TESTS / "gpu_mutants.py"
CASE = {"n": 100_000, "rows": 3, "type": "i64"}
CAUGHT_BY = {
    "side_stream": {"stream order"},
    "does_not_join": {"stream order", "stream capture"},
    "default_stream": {"stream order"},
    "waits": {"stream capture"},
    "cached_result": {"new data"},
    "leaks_in_torch": {"leak"},
    "leaks_in_cupy": {"leak"},
    "faults": {"status"},
}


@pytest.mark.parametrize(("name", "detectors"), CAUGHT_BY.items())
def test_a_mutant_is_caught(name, detectors):
    (failure,) = assay.check(MUTANTS, f"reduce/{name}", set=CASE).failures
    assert failure.detector in detectors, failure.reason


def test_caching_allocators_raise_no_alarm_and_count_as_workspace():
    names = ["reduce/torch_temporaries", "reduce/cupy_temporaries", "reduce/declares_its_wait"]
    report = assay.check(MUTANTS, *names, set={**CASE, "result": ["device", "host"]})
    report.require()
    assert [row.outcome for row in report.rows] == ["passed"] * 6
    assert all(4_800_000 <= row.workspace_bytes < 8_000_000 for row in report.rows[:2])


@pytest.mark.parametrize("library", ["triton", "cupy", "torch"])
def test_the_examples_pass(library):
    assay.check(EXAMPLES / f"softmax_{library}.py", budget=3).require()


def test_a_triton_kernel_of_a_script_reaches_the_worker(tmp_path):
    run = script(
        tmp_path,
        """
import assay, triton, triton.language as tl

@triton.jit
def minus(x): return -x

@triton.autotune([triton.Config({"B": 128}), triton.Config({"B": 256})], key=[])
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(out + at, minus(tl.load(x + at, at < n)), at < n)

@assay.operation(x=assay.array("n"), n=assay.sizes(1, 9999))
def negate(x): return -x

@negate.variant(device="cuda")
def mine(x, out, n): kernel[lambda meta: (triton.cdiv(n, meta["B"]),)](x, out, n)

assay.check(mine, set={"n": 1000}).require()
""",
    )
    assert run.returncode == 0, run.stderr


class GpuCalls(Calls, Transforms):
    prefix = ""

    def test_the_callers_stream_is_used_and_a_plan_follows_it(self):
        x = self.put(np.zeros(1 << 20))
        plan = assay.Plan("reduce", values=x)
        torch.cuda.synchronize()
        for count in (1, 2):
            side = torch.cuda.Stream()
            with torch.cuda.stream(side), cupy.cuda.ExternalStream(side.cuda_stream):
                torch.cuda._sleep(50_000_000)
                x += 1
                total = plan()
                assert not side.query() or count == 1  # The first addition may be compiled.
            side.synchronize()
            assert self.get(total) == count << 20

    def test_a_device_that_does_not_match_is_refused(self):
        with pytest.raises(ValueError, match="runs on a GPU, and values is a numpy array"):
            assay.run("reduce/exact", values=np.ones(3))
        with pytest.raises(ValueError, match="runs on the CPU"):
            assay.run("reduce/cpu_exact", values=self.put(np.ones(3)))
        with pytest.raises(TypeError, match="offdiagonal: got a numpy array on the CPU"):
            assay.run("bisection", diagonal=self.put(np.ones(3)), offdiagonal=np.ones(2))


class TestTorch(GpuCalls):
    def put(self, array):
        return torch.tensor(array, device="cuda")

    def get(self, array):
        return array.cpu().numpy()

    def address(self, array):
        return array.data_ptr()

    def test_a_plan_can_be_captured_in_a_graph(self):
        x = self.put(np.ones(1 << 20))
        plan, graph = assay.Plan("scan", values=x), torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            sums = plan()
        x += 1
        graph.replay()
        assert sums[-1] == 2 << 20

    def test_a_transform_can_be_captured_in_a_graph(self):
        x, strengths = self.put(np.zeros(20_000)), self.put(np.ones(20_000, complex))
        plan, graph = assay.nufft.Plan(1, (32, 32)), torch.cuda.CUDAGraph()
        plan.setpts(x, x)
        with torch.cuda.graph(graph):
            modes = plan.execute(strengths)
        strengths *= 2
        graph.replay()
        assert self.get(modes) == pytest.approx(np.full((32, 32), 40_000), rel=1e-4)


class TestCuPy(GpuCalls):
    put = staticmethod(cupy.array)
    get = staticmethod(cupy.asnumpy)

    def address(self, array):
        return array.data.ptr
