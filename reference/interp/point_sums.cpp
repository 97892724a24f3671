#include "point_sums.hpp"

namespace interp_reference {
namespace {

template <class T>
class PointSums final : public spread_reference::HostReference {
  using Wide = spread_reference::Wider<T>;

 public:
  PointSums(const assay::Interp::Args<T>& args, spread_reference::Strengths values)
      : model_(args.spread, values), count_(args.spread.count), sums_(args.result.size()) {
#pragma omp parallel for if (count_ > 1000)
    for (std::int64_t point = 0; point < count_; ++point) {
      sum_point(model_, args, point, values.largest,
                [&](std::int64_t i, const auto& sum) { sums_[i] = sum; });
    }
  }

  assay::Judgement judge(const assay::Problem& problem, double fit_error) const override {
    return compare(problem.span<const assay::Complex<T>>("result").data(), fit_error);
  }

  assay::Judgement judge_values(const std::vector<assay::Complex<double>>& values) const override {
    return compare(values.data(), 0);
  }

  std::vector<assay::Complex<double>> values() const override {
    std::vector<assay::Complex<double>> values;
    values.reserve(sums_.size());
    for (const auto& sum : sums_)
      values.push_back({static_cast<double>(sum.re), static_cast<double>(sum.im)});
    return values;
  }

 private:
  template <class U>
  assay::Judgement compare(const assay::Complex<U>* result, double fit_error) const {
    spread_reference::Findings findings;
    for (std::int64_t i = 0; i < std::ssize(sums_); ++i)
      model_.compare(i, sums_[i], result[i], fit_error, findings);
    if (findings.wrong_cells == 0) return judge_norm(findings);

    const auto& sum = sums_[findings.first_wrong];
    const assay::Complex<U> actual = result[findings.first_wrong];
    return wrong_result(findings, count_,
                        {static_cast<double>(sum.re), static_cast<double>(sum.im)},
                        {actual.re, actual.im}, model_.bound(sum, fit_error));
  }

  spread_reference::Model<Wide> model_;
  std::int64_t count_;
  std::vector<spread_reference::Cell<Wide>> sums_;
};

}  // namespace

assay::Judgement wrong_result(const spread_reference::Findings& findings, std::int64_t count,
                              std::complex<double> expected, std::complex<double> actual,
                              double bound) {
  std::string place = assay::concat("point ", findings.first_wrong % count);
  if (findings.first_wrong >= count)
    place += assay::concat(" in vector ", findings.first_wrong / count);
  return failure(findings, "result", place, expected, actual, bound);
}

std::unique_ptr<spread_reference::HostReference> make_point_sums(
    const assay::Problem& problem, spread_reference::Strengths values) {
  return assay::Interp::visit(problem,
                              [&]<class T>(const assay::Interp::Args<T>& args)
                                  -> std::unique_ptr<spread_reference::HostReference> {
                                return std::make_unique<PointSums<T>>(args, values);
                              });
}

}  // namespace interp_reference
