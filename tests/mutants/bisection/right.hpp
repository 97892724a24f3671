// A right, slow bisection, for mutants to spoil.
#pragma once

#include "bisection/common/host_frame.hpp"
#include "bisection/common/refine.hpp"

#include <assay/variant.hpp>

using assay::Context;
using Doubles = bisection::Args<double>;

struct OneSmallMatrix {
  static void supports(const Doubles& args, Context& /*context*/) {
    if (args.batch != 1 || args.n > (args.by_value ? 300 : 100))
      assay::unsupported("needs one small matrix");
  }
};

inline void bisect_rightly(const Doubles& args) {
  bisection::Scaled<double> matrix(args, 0);
  const auto frame = bisection::set_up(args, 0, matrix);
  for (int i = 0; i < frame.found(); ++i) {
    auto interval = frame.wanted();
    while (!frame.is_narrow(interval.low, interval.high)) {
      const double middle = interval.middle();
      (bisection::count_up_to(matrix, middle) > frame.first + i ? interval.high : interval.low) =
          middle;
    }
    args.values[i] = frame.unscaled(interval.middle());
    bisection::refine_value(args, 0, frame, i);
  }
}
