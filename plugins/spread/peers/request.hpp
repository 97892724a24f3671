// Finds the tolerance and upsampling factor that make FINUFFT and cuFINUFFT choose a case's kernel.
#pragma once

#include "../common/stencil.hpp"
#include "peer_plan.hpp"

#include <numbers>

namespace spread {

template <class T>
struct PeerRequest {
  /// Reports a case as unsupported if neither library can express it.
  explicit PeerRequest(const Args<T>& args) {
    using std::numbers::pi;
    if (args.beta == 0) assay::unsupported("got a kernel file, needs the library's own kernel");
    if (args.period != 2 * pi) assay::unsupported("got the period ", args.period, ", needs 2 pi");

    // The libraries take beta from a table for sigma 2, and from a formula otherwise.
    const double per_cell = args.beta / args.width;
    const bool usual = std::abs(per_cell - (args.width == 2   ? 2.20
                                            : args.width == 3 ? 2.26
                                            : args.width == 4 ? 2.38
                                                              : 2.30)) < 1e-9;
    sigma = usual ? 2 : std::round(0.5e9 / (1 - per_cell / (0.97 * pi))) / 1e9;
    if (!(sigma > 1 && sigma <= 16) || (!usual && sigma == 2))
      assay::unsupported("got beta ", args.beta,
                         ", which the library does not choose for any sigma");
    const double cells = args.width - 0.5;  // Midway between the tolerances that change the width.
    tolerance = static_cast<T>(usual ? std::pow(10.0, 1 - cells)
                                     : std::exp(-pi * cells * std::sqrt(1 - 1 / sigma)));
    if (tolerance < std::numeric_limits<T>::epsilon()) {
      assay::unsupported("got width ", args.width,
                         ", more accurate than the library supports in this type");
    }
  }

  PeerProblem problem(int kind, const Args<T>& args) const {
    return {kind, args.dims,    {args.cells[0], args.cells[1], args.cells[2]},
            1,    args.vectors, tolerance};
  }

  double sigma;
  T tolerance;
};

}  // namespace spread
