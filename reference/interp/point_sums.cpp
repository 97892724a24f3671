#include "point_sums.hpp"

#include "lines.hpp"

#include <assay/interp/contract.hpp>

namespace interp_reference {
namespace {

template <class T>
class PointSums final : public spread_reference::Reference {
  using Wide = spread_reference::Wider<T>;

 public:
  PointSums(const assay::Interp::Args<T>& args, spread_reference::Strengths values)
      : model_(args.spread, values), count_(args.spread.count), sums_(args.result.size()) {
    const int planes = args.spread.cells[args.spread.dims - 1];
#pragma omp parallel for if (count_ > 1000)
    for (std::int64_t point = 0; point < count_; ++point) {
      const spread_reference::Lines<Wide> lines(model_, args.spread, point, 0, planes);
      for (int vector = 0; vector < args.spread.vectors; ++vector) {
        const assay::Complex<T>* grid = args.values_of(vector);
        lines.for_each_cell([&](std::int64_t cell, const spread_reference::Weight<Wide>& weight) {
          add_term(sums_[vector * count_ + point],
                   source_of(grid[cell], values.largest).term(weight));
        });
      }
    }
  }

  assay::Judgement judge(const assay::Problem& problem, double fit_error) const override {
    const auto result = problem.span<const assay::Complex<T>>("result");
    spread_reference::Findings findings;
    for (std::int64_t i = 0; i < result.size(); ++i)
      model_.compare(i, sums_[i], result[i], fit_error, findings);
    if (findings.wrong_cells == 0) return judge_norm(findings);

    const std::int64_t i = findings.first_wrong;
    const std::complex<double> actual(result[i].re, result[i].im);
    const std::complex<double> expected(static_cast<double>(sums_[i].re),
                                        static_cast<double>(sums_[i].im));
    std::string place = assay::concat("point ", i % count_);
    if (i >= count_) place += assay::concat(" in vector ", i / count_);
    return failure(findings, "result", place, expected, actual, model_.bound(sums_[i], fit_error));
  }

  std::vector<assay::Complex<double>> values() const override {
    std::vector<assay::Complex<double>> values;
    values.reserve(sums_.size());
    for (const auto& sum : sums_)
      values.push_back({static_cast<double>(sum.re), static_cast<double>(sum.im)});
    return values;
  }

 private:
  /// Model::source calls hypot, which would take most of the time here.
  static spread_reference::Source<Wide> source_of(assay::Complex<T> value, double largest) {
    const double re = value.re / largest;
    const double im = value.im / largest;
    return {value.re, value.im, std::sqrt(re * re + im * im)};
  }

  spread_reference::Model<Wide> model_;
  std::int64_t count_;
  std::vector<spread_reference::Cell<Wide>> sums_;
};

}  // namespace

std::unique_ptr<spread_reference::Reference> make_point_sums(const assay::Problem& problem,
                                                             spread_reference::Strengths values) {
  return assay::Interp::visit(problem,
                              [&]<class T>(const assay::Interp::Args<T>& args)
                                  -> std::unique_ptr<spread_reference::Reference> {
                                return std::make_unique<PointSums<T>>(args, values);
                              });
}

}  // namespace interp_reference
