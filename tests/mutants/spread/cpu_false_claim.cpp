// Right to rounding, but not deterministic as it claims: every other run takes the points
// backwards.
#include "spread/common/stencil.hpp"

#include <algorithm>

namespace spread {
namespace {

struct FalseClaim {
  static constexpr assay::About about{.idea = "changes its order", .deterministic = true};

  static void supports(const Args<float>& args, Context& /*context*/) {
    if (args.dims != 1) assay::unsupported("needs 1D");
  }

  void run(const Args<float>& args, Context& /*context*/) {
    std::fill(args.grid.begin(), args.grid.end(), Complex<float>{0, 0});
    const Points<float> points(args);
    const Kernel<float> kernel(args);
    backwards = !backwards;
    for (std::int64_t n = 0; n < args.count; ++n) {
      const std::int64_t point = backwards ? args.count - 1 - n : n;
      const Stencil<float, 1, Spread::max_width> stencil(points, kernel, point);
      for (int i = 0; i < args.width; ++i) {
        Complex<float>& cell = args.grid[wrap(stencil.first[0] + i, args.cells[0])];
        cell.re += args.strengths[point].re * stencil.weights[0][i];
        cell.im += args.strengths[point].im * stencil.weights[0][i];
      }
    }
  }

  bool backwards = false;
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::FalseClaim)
