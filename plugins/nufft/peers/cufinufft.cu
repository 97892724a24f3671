// Peer: an installed cuFINUFFT.
#include "../../spread/peers/cufinufft_calls.cuh"
#include "transform_peer.hpp"

namespace nufft {
namespace {

struct Peer : TransformPeer<spread::Cufinufft> {
  static constexpr assay::About about{.idea = "cuFINUFFT",
                                      .peer = true,
                                      .allocates = true,
                                      .synchronises = true,
                                      .accuracy = assay::Nufft::near_tol};
  static constexpr assay::Option options[] = {spread::method_option, peer_sigma_option};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& context) {
    TransformPeer::supports(args, context);
    // It transforms up to eight vectors together, on grids of twice the modes along each axis.
    const std::int64_t cells = std::min(args.vectors, 8) * args.mode_count() << args.dims;
    spread::require_cufinufft_sizes(std::min(args.count, args.outputs()),
                                    std::max({args.input.size(), args.result.size(), cells}));
    const std::int64_t method = context.option("method");
    if (args.kind == 2 && method > 2) assay::unsupported("methods 3 and 4 do not interpolate");
    if (args.dims != 3 && method == 4) assay::unsupported("method 4 needs 3 dimensions");
  }

  template <class T>
  void create(const Args<T>& args, assay::Context& context) {
    make(args, context, spread::cufinufft_options(context));
  }
};

}  // namespace
}  // namespace nufft
ASSAY_VARIANT(assay::Nufft, nufft::Peer)
