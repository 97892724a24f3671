// The spread operation on host memory.
#pragma once

#include "reference.hpp"
#include "settings.hpp"

#include <assay/operation.hpp>

namespace spread_reference {

class SpreadCase {
 public:
  static assay::Operation about();

  SpreadCase(const assay::Problem& given, assay::Seeds seeds);

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const;
  void fill(const assay_buffer& buffer) const;
  void expect(const assay::Problem& problem);
  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const;

  const Settings& settings() const { return settings_; }
  const Generator& generator() const { return generator_; }
  /// See assay_case.
  double cost() const;
  /// Whether the generator makes this buffer.
  bool generates(std::string_view buffer) const;
  Strengths strengths() const;
  std::unique_ptr<HostReference> make_reference(const assay::Problem& problem) const {
    return make_host_reference(problem, strengths());
  }
  /// Returns how far a weight may differ from the table's in this accuracy class, beyond rounding.
  double fit_error(std::string_view accuracy) const;

 private:
  template <class T>
  void fill_table(assay::Span<T> table) const;

  Settings settings_;
  Generator generator_;
  std::unique_ptr<Reference> reference_;
};

}  // namespace spread_reference
