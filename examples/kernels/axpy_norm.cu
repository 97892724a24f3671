// A step of conjugate gradients: r -= alpha q, and the new |r|^2 from the same pass over memory.
// The norm goes straight to host memory. examples/fusion times such a kernel against two launches.
#include "support.cuh"

#include <assay/cuda/reduce.cuh>

using assay::cuda::check;
using assay::cuda::Meeting;

__global__ void axpy_norm(double alpha, const double* q, double* r, std::int64_t n,
                          Meeting<double> meeting, double* norm2) {
  double own = 0;
  for (auto i : assay::cuda::grid_stride(n)) {
    r[i] -= alpha * q[i];
    own += r[i] * r[i];
  }
  assay::cuda::reduce_in_last_block(meeting, assay::Sum<double>{}, own, norm2);
}

int main() {
  return guarded([] {
    constexpr std::int64_t n = 1'000'000;
    const assay::cuda::Shape grid{8 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount), 256};
    const auto q = on_device(std::vector<double>(n, 1));
    const auto r = on_device(std::vector<double>(n, 7));
    const auto zeros = on_device(std::vector<char>(Meeting<double>::bytes(grid.blocks)));
    double* norm2 = nullptr;
    check(cudaHostAlloc(&norm2, sizeof *norm2, cudaHostAllocMapped));

    for (int step = 0; step < 3; ++step) {
      assay::cuda::Stream(nullptr).launch(axpy_norm, grid, 2.0, q.get(), r.get(), n,
                                          Meeting<double>(zeros.get()), norm2);
      check(cudaDeviceSynchronize());
      std::printf("|r|^2 / n = %g\n", *norm2 / n);
    }
    check(cudaFreeHost(norm2));
  });
}
