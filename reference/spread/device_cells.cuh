// Reference sums in device memory, and their comparison with an output there.
#pragma once

#include "device_memory.cuh"
#include "reference.hpp"

namespace spread_reference {

/// An array of Cell<double>, stored field by field.
struct Cells {
  static constexpr int fields = 5;

  __device__ void add(std::int64_t i, const Cell<double>& term) const {
    atomicAdd(&data[i], term.re);
    atomicAdd(&data[count + i], term.im);
    atomicAdd(&data[2 * count + i], term.size_squares);
    atomicAdd(&data[3 * count + i], term.uncertainty_squares);
    atomicAdd(&data[4 * count + i], term.terms);
  }
  template <class Read>
  __host__ __device__ Cell<double> get(std::int64_t i, Read read) const {
    return {read(&data[i]), read(&data[count + i]), read(&data[2 * count + i]),
            read(&data[3 * count + i]), read(&data[4 * count + i])};
  }

  double* data;
  std::int64_t count;
};

struct Read {
  __host__ __device__ double operator()(const double* value) const {
#ifdef __CUDA_ARCH__
    return *value;
#else
    return reference::download_one(value);
#endif
  }
};

template <class T>
__global__ void compare(const __grid_constant__ Model<double> model, Cells cells,
                        const assay::Complex<T>* grid, double fit_error, Findings* findings) {
  Findings mine;
  for (auto i : assay::cuda::grid_stride(cells.count)) {
    model.compare(i, cells.get(i, Read{}), grid[i], fit_error, mine);
  }
  atomicAdd(&findings->error_squares, mine.error_squares);
  atomicAdd(&findings->exact_squares, mine.exact_squares);
  atomicAdd(&findings->allowed_squares, mine.allowed_squares);
  // Non-negative doubles have the same order as their bit patterns.
  using Bits = unsigned long long;
  atomicMax(reinterpret_cast<Bits*>(&findings->error_share),
            __double_as_longlong(mine.error_share));
  if (mine.wrong_cells == 0) return;
  atomicAdd(reinterpret_cast<Bits*>(&findings->wrong_cells), mine.wrong_cells);
  atomicMin(reinterpret_cast<Bits*>(&findings->first_wrong), mine.first_wrong);
}

/// A subclass adds the terms to `cells_`, which start at zero.
template <class T>
class DeviceCells : public Reference {
 public:
  assay::Judgement judge(const assay::Problem& problem, double fit_error) const override {
    const auto* output = assay::span_of<const assay::Complex<T>>(problem.first_output()).data();
    const reference::DeviceCopy found(std::vector<Findings>(1));
    stream_.launch(compare<T>,
                   assay::cuda::thread_per_item(std::min<std::int64_t>(cells_.count, 1 << 18)),
                   model_, cells_, output, fit_error, found.data());
    const Findings findings = reference::download_one(found.data());
    if (findings.wrong_cells == 0) return judge_norm(findings);

    const Cell<double> cell = cells_.get(findings.first_wrong, Read{});
    const assay::Complex<T> actual = reference::download_one(output + findings.first_wrong);
    return describe(findings, {cell.re, cell.im}, {actual.re, actual.im},
                    model_.bound(cell, fit_error));
  }

  std::vector<assay::Complex<double>> values() const override {
    const std::vector<double> parts =
        reference::download(assay::Span<double>(cells_.data, 2 * cells_.count));
    std::vector<assay::Complex<double>> values(static_cast<std::size_t>(cells_.count));
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = {parts[i], parts[values.size() + i]};
    return values;
  }

 protected:
  DeviceCells(const assay::Spread::Args<T>& args, Strengths strengths, std::int64_t count)
      : model_(args, strengths), storage_(count * Cells::fields), cells_{storage_.data(), count} {}

  /// Returns the failed judgement of the first wrong element.
  virtual assay::Judgement describe(const Findings& findings, std::complex<double> expected,
                                    std::complex<double> actual, double bound) const = 0;

  assay::cuda::Stream stream_{nullptr};
  Model<double> model_;
  reference::DeviceCopy<double> storage_;
  Cells cells_;
};

}  // namespace spread_reference
