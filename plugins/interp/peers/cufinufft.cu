// Peer: the interpolator of an installed cuFINUFFT.
#include "../../spread/peers/cufinufft_gridding.cuh"
#include "interp_peer.hpp"

namespace spread {
namespace {

struct Peer : InterpPeer<CufinufftGridding<2>> {
  static constexpr assay::About about{.idea = "cuFINUFFT's interpolator",
                                      .peer = true,
                                      .allocates = true,
                                      .synchronises = true,
                                      .accuracy = Spread::own_fit};
  static constexpr assay::Option options[] = {
      {"method", 0, 0, 2, "1 GM-sort, 2 SM; 0 lets cuFINUFFT choose"}};
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::Peer)
