// The spreader and the interpolator of cuFINUFFT, with its own bin sizes.
//
// With kernel=polynomial it uses its own polynomials, as its users do. With kernel=direct it
// evaluates the same function as the reference, and is checked to within rounding error.
#pragma once

#include "../common/bins.hpp"
#include "cufinufft_calls.cuh"
#include "request.hpp"

namespace spread {

/// Implements every step except run. Kind 1 spreads, and kind 2 interpolates.
template <int Kind>
struct CufinufftGridding {
  template <class T>
  static void supports(const Args<T>& args, Context& context) {
    const PeerRequest<T> request(args);
    if (args.terms > 0 && request.sigma != 2 && request.sigma != 1.25) {
      assay::unsupported("got sigma ", request.sigma, ", needs 2 or 1.25, or kernel=direct");
    }
    require_cufinufft_sizes(
        args.count, args.vectors * std::max(args.count, row_offset(args.cells, 0, args.cells[2])));
    if (context.option("method") == 3 && args.dims == 2 && args.terms == 0) {
      assay::unsupported(
          "in 2D with kernel=direct, method 3 requests shared memory for the wrong kernel");
    }
    const bool in_pieces = (args.cells[0] | args.cells[1] | args.cells[2]) % 8 == 0;
    if (context.option("method") == 4 && !in_pieces) {
      assay::unsupported("method 4 needs a 3D grid whose axes are multiples of 8");
    }
  }

  template <class T>
  void create(const Args<T>& args, Context& context) {
    const PeerRequest<T> request(args);
    cufinufft_opts options = cufinufft_options(context);
    options.gpu_spreadinterponly = 1;
    options.gpu_kerevalmeth = args.terms > 0 ? 1 : 0;
    options.gpu_maxbatchsize = 1;  // cuFINUFFT clears a whole batch of grids even if fewer remain.
    options.upsampfac = request.sigma;
    plan.template make<T>(request.problem(Kind, args), options);
  }

  template <class T>
  void prepare(const Args<T>& args, Context& /*context*/) {
    plan.set_points(args.points);
  }

  PeerPlan<Cufinufft> plan;
};

}  // namespace spread
