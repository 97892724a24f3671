// The gridding kernel of our transforms.
//
// It is defined by its Fourier transform, which is the Kaiser-Bessel kernel's, so the correction
// has a closed form. The weights are the least-squares fit to that transform over the band, for
// each position of a point within its cell. Their error is about a third of the "exponential of
// semicircle" kernel's at the same width.
#pragma once

#include <assay/portable.hpp>

#include <vector>

namespace nufft {

struct Kernel {
  Kernel() = default;
  /// `upsampling` is the number of cells per mode, which is over 1.
  Kernel(int cells_wide, double upsampling);

  /// Returns the narrowest kernel whose error is at most `error`. It may be too wide for spread.
  static Kernel within(double error, double upsampling);

  /// Returns the transform at `cycles` per cell, which is 1 at 0. The band ends at 1 / (2 sigma).
  ASSAY_HOST_DEVICE double transform(double cycles) const {
    const double scaled = 3.141592653589793 * width * cycles;
    const double root = std::sqrt(beta * beta - scaled * scaled);
    // This is sinh(root) / sinh(beta), with no rounding error from the large exponents.
    const double ratio = std::exp(-scaled * scaled / (root + beta)) *
                         (std::expm1(-2 * root) / std::expm1(-2 * beta));
    return ratio * (beta / root);
  }

  /// Estimates the relative error along one axis, as a root mean square over band and positions.
  double error() const;

  /// How much the correction along one axis enlarges noise in the grid, relative to the signal.
  struct Gain {
    double typical;
    double at_edge;
  };
  Gain gain() const;

  /// Returns a table for spread and interp, of shape (width + 2, width).
  std::vector<double> fit_weights() const;

  int width = 0;
  double sigma = 0;
  double beta = 0;
};

}  // namespace nufft
