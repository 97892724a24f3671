// The nufft operation on host memory.
#pragma once

#include "nufft_judge.hpp"

namespace nufft_reference {

/// Generates points or frequencies. For kind 3 it maps the generator's period to a box.
struct Coordinates {
  ASSAY_HOST_DEVICE double coordinate(int axis, std::int64_t i) const {
    const double x = generator.coordinate(axis, i);
    if (!is_boxed) return box.centre[axis] + x;
    const double turns = x / generator.period;
    const double inside = std::fabs(turns) > 0.5 ? turns - std::rint(turns) : turns;
    return box.centre[axis] + 2 * box.radius[axis] * inside;
  }

  spread_reference::Generator generator;
  bool is_boxed;
  Box box;
};

struct HostSummer {
  template <class Term>
  std::vector<Pair> operator()(std::int64_t sums, std::int64_t length, const Term& term) const;
};

class NufftCase {
 public:
  static assay::Operation about();

  NufftCase(const assay::Problem& given, assay::Seeds seeds);

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const;
  void fill(const assay_buffer& buffer) const;
  void expect(const assay::Problem& problem);
  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const;

  const Settings& settings() const { return settings_; }
  const spread_reference::Generator& generator() const { return generator_; }
  /// Returns what generates this plan-time buffer, or nothing if a file gives it.
  std::optional<Coordinates> coordinates(std::string_view buffer) const;
  double largest_input() const;
  /// Returns roughly the terms of a plain transform's stencils, and the cells of its grids.
  std::pair<double, double> plain_work() const;

 private:
  Sampling sampling() const;

  Settings settings_;
  spread_reference::Generator generator_;
  std::optional<Judge<HostSummer>> judge_;
};

}  // namespace nufft_reference
