// The simplest interpolator: one thread takes the points in input order and sums each one's
// stencil.
#include "../spread/common/bins.hpp"

#include <assay/interp/contract.hpp>

namespace spread {
namespace {

template <class T, int D, int N>
Complex<T> sum_stencil(const Args<T>& args, const Stencil<T, D, N>& stencil,
                       const Complex<T>* grid) {
  Complex<T> sum{0, 0};
  for (int k = 0; k < reach(2, D, args.width); ++k) {
    for (int j = 0; j < reach(1, D, args.width); ++j) {
      const T across = stencil.template weight<2>(k) * stencil.template weight<1>(j);
      const std::int64_t row = row_offset(args.cells, wrap(stencil.first[1] + j, args.cells[1]),
                                          wrap(stencil.first[2] + k, args.cells[2]));
      for (int i = 0; i < args.width; ++i) {
        const Complex<T> value = grid[row + wrap(stencil.first[0] + i, args.cells[0])];
        const T weight = across * stencil.weights[0][i];
        sum = {sum.re + value.re * weight, sum.im + value.im * weight};
      }
    }
  }
  return sum;
}

struct SerialInterp {
  static constexpr assay::About about{.idea = "one thread, points in the caller's order",
                                      .deterministic = true};

  template <class T>
  static void run(const assay::Interp::Args<T>& args, Context& /*context*/) {
    const Points<T> points(args.spread);
    const Kernel<T> kernel(args.spread);
    with_dims_and_padded_width(args.spread, [&](auto dims, auto padded) {
      for (std::int64_t point = 0; point < points.count; ++point) {
        const Stencil<T, dims(), padded()> stencil(points, kernel, point);
        for (int vector = 0; vector < args.spread.vectors; ++vector)
          args.result_of(vector)[point] = sum_stencil(args.spread, stencil, args.values_of(vector));
      }
    });
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::SerialInterp)
