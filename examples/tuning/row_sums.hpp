// This stands for a kernel in your own library. It knows nothing of Assay.
#pragma once

#include <cstdint>

/// Each row is added up in `Lanes` partial sums, and `Threads` threads share the rows.
template <int Lanes, int Threads>
void row_sums(const float* values, std::int64_t rows, std::int64_t n, float* sums) {
  const auto sum_row = [=](std::int64_t row) {
    const float* own = values + row * n;
    float parts[Lanes] = {};
    std::int64_t i = 0;
    for (; i + Lanes <= n; i += Lanes) {
      for (int lane = 0; lane < Lanes; ++lane) parts[lane] += own[i + lane];
    }
    float sum = 0;
    for (; i < n; ++i) sum += own[i];
    for (const float part : parts) sum += part;
    sums[row] = sum;
  };
  if (Threads == 1) {
    for (std::int64_t row = 0; row < rows; ++row) sum_row(row);
    return;
  }
#pragma omp parallel for num_threads(Threads)
  for (std::int64_t row = 0; row < rows; ++row) sum_row(row);
}
