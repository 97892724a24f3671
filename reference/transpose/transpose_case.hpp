// The transpose operation on host memory.
#pragma once

#include "pattern.hpp"
#include "settings.hpp"

#include <assay/operation.hpp>

namespace transpose_reference {

/// The wrong elements of a result.
struct Mismatches {
  unsigned long long count = 0;
  unsigned long long first = ~0ULL;  ///< The memory index of the first one.
};

class TransposeCase {
 public:
  static assay::Operation about();

  TransposeCase(const assay::Problem& given, assay::Seeds seeds);

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const;
  void fill(const assay_buffer& buffer) const;
  void expect(const assay::Problem& problem);
  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const;

  const Settings& settings() const { return settings_; }
  const Pattern& pattern() const { return pattern_; }
  /// Returns false for a large generated matrix, which is judged by a closed form instead.
  bool is_judged_by_eigen() const;
  /// `actual` is the first wrong element.
  assay::Judgement judgement(Mismatches found, const void* actual) const;

 private:
  template <class T>
  T expected(std::int64_t place) const;

  Settings settings_;
  Pattern pattern_;
  std::vector<std::byte> by_eigen_;
};

}  // namespace transpose_reference
