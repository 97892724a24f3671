// Step 2 of the decomposition on a GPU: a permutation within each row.
#pragma once

#include "decomposition.hpp"

#include <assay/cuda/launch.cuh>

namespace transpose {

/// A block takes a few whole rows through shared memory.
template <bool Undo, class T>
__global__ void shuffle_rows_on_chip(Decomposition d, int block_rows, T* matrix) {
  T* const staged = assay::cuda::dynamic_shared<T>();
  const auto n = static_cast<int>(d.n);
  const std::int64_t first = std::int64_t{blockIdx.x} * block_rows;
  const int count = static_cast<int>(min(d.m - first, std::int64_t{block_rows})) * n;
  T* const rows = matrix + first * n;
  const auto source = [&](int k) { return k / n * n + d.source_column(first + k / n, k % n); };

#pragma unroll 4
  for (int k = threadIdx.x; k < count; k += blockDim.x) staged[Undo ? source(k) : k] = rows[k];
  __syncthreads();
  for (int k = threadIdx.x; k < count; k += blockDim.x) rows[k] = staged[Undo ? k : source(k)];
}

template <bool Undo, class T>
__global__ void shuffle_rows_from_copy(Decomposition d, Divisor n, std::int64_t first,
                                       assay::Span<T> copy, T* rows) {
  for (auto k : assay::cuda::grid_stride(copy.size())) {
    const std::int64_t i = n.quotient(k);
    const std::int64_t source = i * d.n + d.source_column(first + i, k - i * d.n);
    rows[Undo ? source : k] = copy[Undo ? k : source];
  }
}

/// Rows too long for shared memory go through `scratch`, which holds at least one.
template <bool Undo, class T>
void shuffle_rows(const Decomposition& d, T* matrix, assay::Span<T> scratch,
                  assay::cuda::Stream stream) {
  const std::int64_t row_bytes = d.n * sizeof(T);
  if (row_bytes <= assay::cuda::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)) {
    const auto rows = static_cast<int>(std::max<std::int64_t>((32 << 10) / row_bytes, 1));
    stream.launch(shuffle_rows_on_chip<Undo, T>,
                  {assay::ceil_div<std::int64_t>(d.m, rows), 1024,
                   static_cast<std::size_t>(rows * row_bytes)},
                  d, rows, matrix);
    return;
  }

  const std::int64_t batch = scratch.size() / d.n;
  for (std::int64_t first = 0; first < d.m; first += batch) {
    const assay::Span<T> copy(scratch.data(), std::min(batch, d.m - first) * d.n);
    stream.copy(copy, matrix + first * d.n);
    stream.launch(shuffle_rows_from_copy<Undo, T>, assay::cuda::thread_per_item(copy.size()), d,
                  Divisor(d.n), first, copy, matrix + first * d.n);
  }
}

}  // namespace transpose
