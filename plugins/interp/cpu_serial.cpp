// The simplest interpolator: one thread takes the points in input order and sums each one's
// stencil.
#include "common/point_sum.hpp"

namespace spread {
namespace {

struct SerialInterp {
  static constexpr assay::About about{.idea = "one thread, points in the caller's order",
                                      .deterministic = true};

  template <class T>
  static void run(const InterpArgs<T>& args, Context& /*context*/) {
    const Points<T> points(args.spread);
    const Kernel<T> kernel(args.spread);
    with_dims_and_padded_width(args.spread, [&](auto dims, auto padded) {
      for (std::int64_t point = 0; point < points.count; ++point) {
        const Stencil<T, dims(), padded()> stencil(points, kernel, point);
        for (int vector = 0; vector < args.spread.vectors; ++vector)
          args.result_of(vector)[point] =
              sum_stencil(stencil, kernel.width(), points.cells, args.values_of(vector));
      }
    });
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::SerialInterp)
