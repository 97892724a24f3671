"""The softmax as a CUDA kernel that CuPy compiles."""

from typing import Any

import cupy
from softmax import softmax

import assay

SOURCE = """
template <class Op> __device__ float over_block(float value, Op op) {
  __shared__ float of_warp[32];
  for (int step = 16; step > 0; step /= 2) value = op(value, __shfl_xor_sync(~0U, value, step));
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  value = of_warp[0];
  for (int warp = 1; warp < blockDim.x / 32; ++warp) value = op(value, of_warp[warp]);
  return value;
}

extern "C" __global__ void softmax(const float* x, float* out, long long cols) {
  x += blockIdx.x * cols;
  out += blockIdx.x * cols;
  float top = x[0], total = 0;
  for (int i = threadIdx.x; i < cols; i += blockDim.x) top = fmaxf(top, x[i]);
  top = over_block(top, [](float a, float b) { return fmaxf(a, b); });
  for (int i = threadIdx.x; i < cols; i += blockDim.x) total += expf(x[i] - top);
  total = over_block(total, [](float a, float b) { return a + b; });
  for (int i = threadIdx.x; i < cols; i += blockDim.x) out[i] = expf(x[i] - top) / total;
}
"""
kernel = cupy.RawKernel(SOURCE, "softmax")


@assay.variant(softmax, device="cuda", arrays="cupy", deterministic=True, threads=[256, 32, 1024])
def three_pass(x: Any, out: Any, rows: int, cols: int, threads: int) -> None:
    """One block per row, which finds the maximum, then the sum, and then the results."""
    kernel((rows,), (threads,), (x, out, cols))
