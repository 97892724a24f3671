// Chooses a transform's grids and kernels.
#pragma once

#include "kernel.hpp"

#include <assay/nufft/contract.hpp>

namespace nufft {

using Sizes = assay::Nufft::Sizes;

struct Grid {
  ASSAY_HOST_DEVICE std::int64_t size() const {
    return std::int64_t{cells[0]} * cells[1] * cells[2];
  }

  Kernel kernel;
  int cells[3] = {1, 1, 1};
};

/// A transform of kind 3 spreads its points to `outer`, whose cells are the modes of a transform of
/// kind 2. For the other kinds, `core` is the transform itself.
struct Design {
  Sizes core;
  Grid fine;  ///< The grid of the FFT.
  Grid outer;
  assay::Nufft::Box frequency_box;  ///< It is centred on 0 if that costs little.
};

/// `sigma` is the upsampling factor, or 0 to choose the one that should be fastest. One cell of the
/// FFT takes as long as `terms_per_cell` terms of a stencil. Calls assay::unsupported if the factor
/// cannot reach the tolerance.
Design design_for(const Sizes& sizes, double sigma, int least_width, double terms_per_cell);

}  // namespace nufft
