// A step of conjugate gradients: r -= alpha q, and the new |r|^2 from the same pass over memory.
// The norm goes straight to host memory. Usage: axpy_norm [N]
#include "support.cuh"

#include <assay/cuda/reduce.cuh>

#include <algorithm>
#include <cstdlib>

using assay::cuda::check;
using assay::cuda::Meeting;

/// With `Updates` and `Sums` apart, the same work takes two launches and reads r twice.
template <bool Updates, bool Sums>
__global__ void __launch_bounds__(256)
    axpy_norm(double alpha, const double2* __restrict__ q, double2* __restrict__ r,
              std::int64_t pairs, Meeting<double> meeting, double* norm2) {
  double own = 0;
#pragma unroll 4
  for (auto i : assay::cuda::grid_stride(pairs)) {
    double2 next = r[i];
    if (Updates) r[i] = next = {next.x - alpha * q[i].x, next.y - alpha * q[i].y};
    own += next.x * next.x + next.y * next.y;
  }
  if (Sums) assay::cuda::reduce_in_last_block(meeting, assay::Sum<double>{}, own, norm2);
}

template <class Work>
float median_ms(Work work) {
  cudaEvent_t marks[12];
  for (cudaEvent_t& mark : marks) {
    check(cudaEventCreate(&mark));
    work();
    check(cudaEventRecord(mark));
  }
  check(cudaDeviceSynchronize());
  float times[11];
  for (int i = 0; i < 11; ++i) check(cudaEventElapsedTime(&times[i], marks[i], marks[i + 1]));
  for (cudaEvent_t mark : marks) check(cudaEventDestroy(mark));
  std::sort(times, times + 11);
  return times[5];
}

void run(std::int64_t n) {
  if (n < 2 || n % 2 != 0) assay::invalid("N must be even and positive");
  const assay::cuda::Stream stream(nullptr);
  const assay::cuda::Shape grid{8 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount), 256};
  const auto q = on_device(std::vector<double2>(n / 2, {1, 2}));
  const auto r = on_device(std::vector<double2>(n / 2, {5, 8}));
  const auto zeros = on_device(std::vector<char>(Meeting<double>::bytes(grid.blocks)));
  double* norm2 = nullptr;
  check(cudaHostAlloc(&norm2, sizeof *norm2, cudaHostAllocMapped));
  const auto launch = [&](auto kernel) {
    stream.launch(kernel, grid, 2.0, q.get(), r.get(), n / 2, Meeting<double>(zeros.get()), norm2);
  };

  launch(axpy_norm<true, true>);
  check(cudaDeviceSynchronize());
  std::printf("|r|^2 / n = %g\n", *norm2 / static_cast<double>(n));

  const float fused = median_ms([&] { launch(axpy_norm<true, true>); });
  const float apart = median_ms([&] {
    launch(axpy_norm<true, false>);
    launch(axpy_norm<false, true>);
  });
  // A copy moves two arrays, and the fused kernel three.
  const float copy = 1.5F * median_ms([&] { stream.copy(assay::Span(r.get(), n / 2), q.get()); });
  std::printf("fused %.3f ms, apart %.3f ms, the same bytes at copy speed %.3f ms\n", fused, apart,
              copy);
  check(cudaFreeHost(norm2));
}

int main(int count, char** words) {
  return guarded([&] { run(count > 1 ? std::atoll(words[1]) : 1 << 26); });
}
