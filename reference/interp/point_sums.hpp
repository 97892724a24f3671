// The reference of interp: each point's sum in a wider type, with spread's bound on its error.
#pragma once

#include "lines.hpp"
#include "reference.hpp"

#include <assay/interp/contract.hpp>

namespace interp_reference {

/// Calls `keep(i, sum)` for one point's result i in every `vector_step`th vector from
/// `first_vector`. `largest` is the grids' largest magnitude.
template <class Wide, class T, class Keep>
ASSAY_HOST_DEVICE void sum_point(const spread_reference::Model<Wide>& model,
                                 const assay::Interp::Args<T>& args, std::int64_t point,
                                 double largest, Keep keep, int first_vector = 0,
                                 int vector_step = 1) {
  const assay::Spread::Args<T>& sizes = args.spread;
  const spread_reference::Lines<Wide> lines(model, sizes, point, 0, sizes.cells[sizes.dims - 1]);
  for (int vector = first_vector; vector < sizes.vectors; vector += vector_step) {
    const assay::Complex<T>* grid = args.values_of(vector);
    spread_reference::Cell<Wide> sum;
    lines.for_each_cell([&](std::int64_t cell, const spread_reference::Weight<Wide>& weight) {
      // Model::source calls hypot, which would take most of the time here.
      const double re = grid[cell].re / largest;
      const double im = grid[cell].im / largest;
      const spread_reference::Source<Wide> source{grid[cell].re, grid[cell].im,
                                                  std::sqrt(re * re + im * im)};
      add_term(sum, source.term(weight));
    });
    keep(vector * sizes.count + point, sum);
  }
}

/// Returns a failed judgement that describes the first wrong result, of vectors of `count` each.
assay::Judgement wrong_result(const spread_reference::Findings& findings, std::int64_t count,
                              std::complex<double> expected, std::complex<double> actual,
                              double bound);

/// `values` describes the grids' values, which play the part of spread's strengths.
std::unique_ptr<spread_reference::HostReference> make_point_sums(
    const assay::Problem& problem, spread_reference::Strengths values);

}  // namespace interp_reference
