// A grid of reference sums, against which variants' grids are judged.
#pragma once

#include "model.hpp"

#include <assay/operation.hpp>

#include <complex>
#include <memory>
#include <vector>

namespace spread_reference {

class Reference {
 public:
  virtual ~Reference() = default;
  /// The problem's grid must be in the same memory space as the reference.
  virtual assay::Judgement judge(const assay::Problem& problem, double fit_error) const = 0;
  /// Returns a host copy of the sums.
  virtual std::vector<assay::Complex<double>> values() const = 0;
};

class HostReference : public Reference {
 public:
  /// Checks another reference's values with the error bound that applies to variants.
  virtual assay::Judgement judge_values(
      const std::vector<assay::Complex<double>>& values) const = 0;
};

/// Sums in double for f32, and in long double for f64.
std::unique_ptr<HostReference> make_host_reference(const assay::Problem& problem,
                                                   Strengths strengths);
std::uint64_t host_reference_bytes(std::int32_t type, std::int64_t cells);

/// Judges the norm of the error, for a grid in which every cell is within its bound.
assay::Judgement judge_norm(const Findings& findings);

/// Returns a failed judgement that describes the first wrong cell.
assay::Judgement failure(const Findings& findings, const int (&cells)[3], int dims,
                         std::complex<double> expected, std::complex<double> actual, double bound);
/// The same for any output: `noun` names one of its elements, and `place` the first wrong one.
assay::Judgement failure(const Findings& findings, const char* noun, const std::string& place,
                         std::complex<double> expected, std::complex<double> actual, double bound);

}  // namespace spread_reference
