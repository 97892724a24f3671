// The simplest spreader: one thread takes the points in input order and adds each to the grid.
#include "common/bins.hpp"

#include <algorithm>

namespace spread {
namespace {

template <class T, int D, int N>
void spread_in_order(const Args<T>& args) {
  const Points<T> points(args);
  const Kernel<T> kernel(args);
  for (std::int64_t point = 0; point < args.count; ++point) {
    const Complex<T> strength = args.strengths[point];
    const Stencil<T, D, N> stencil(points, kernel, point);
    for (int k = 0; k < reach(2, D, args.width); ++k) {
      for (int j = 0; j < reach(1, D, args.width); ++j) {
        const T across = stencil.template weight<2>(k) * stencil.template weight<1>(j);
        const std::int64_t row = row_offset(args.cells, wrap(stencil.first[1] + j, args.cells[1]),
                                            wrap(stencil.first[2] + k, args.cells[2]));
        for (int i = 0; i < args.width; ++i) {
          Complex<T>& cell = args.grid[row + wrap(stencil.first[0] + i, args.cells[0])];
          const T weight = across * stencil.weights[0][i];
          cell = {cell.re + strength.re * weight, cell.im + strength.im * weight};
        }
      }
    }
  }
}

struct CpuSerial {
  static constexpr assay::About about{.idea = "one thread, points in the caller's order",
                                      .deterministic = true};

  template <class T>
  static void run(const Args<T>& args, Context& /*context*/) {
    std::fill(args.grid.begin(), args.grid.end(), Complex<T>{0, 0});
    for_each_vector(args, [&](const Args<T>& one) {
      with_dims_and_padded_width(
          args, [&](auto dims, auto padded) { spread_in_order<T, dims(), padded()>(one); });
    });
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::CpuSerial)
