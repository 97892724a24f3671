// The interp operation on host memory. Its points, kernel and parameters are those of a spread.
#pragma once

#include "spread_case.hpp"
#include "user_grid.hpp"

namespace interp_reference {

class InterpCase {
 public:
  static assay::Operation about();

  InterpCase(const assay::Problem& given, assay::Seeds seeds);

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const;
  void fill(const assay_buffer& buffer) const;
  void expect(const assay::Problem& problem);
  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const;

  // These mean what they do in SpreadCase.
  const spread_reference::Settings& settings() const { return spread_.settings(); }
  const spread_reference::Generator& generator() const { return generator_; }
  double cost() const { return spread_.cost(); }
  bool generates(std::string_view buffer) const {
    return buffer == "values" ? !file_ : spread_.generates(buffer);
  }
  spread_reference::Strengths strengths() const { return {largest_ > 0 ? largest_ : 1, !file_, 1}; }
  std::unique_ptr<spread_reference::HostReference> make_reference(
      const assay::Problem& problem) const;
  double fit_error(std::string_view accuracy) const { return spread_.fit_error(accuracy); }

 private:
  /// Returns the request for the spread, with what the user's values imply.
  assay::Problem request_of_spread(const assay::Problem& given);

  std::optional<UserGrid> file_;
  std::string values_name_;
  assay::ProblemBuilder request_;
  spread_reference::SpreadCase spread_;
  spread_reference::Generator generator_;
  double largest_ = 0;
  std::unique_ptr<spread_reference::Reference> reference_;
};

}  // namespace interp_reference
