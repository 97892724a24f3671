// Peer: the interpolator of an installed FINUFFT.
#include "../../spread/peers/finufft_gridding.hpp"
#include "interp_peer.hpp"

namespace spread {
namespace {

struct Peer : InterpPeer<FinufftGridding<2>> {
  static constexpr assay::About about{.idea = "FINUFFT's interpolator",
                                      .peer = true,
                                      .allocates = true,
                                      .accuracy = Spread::own_fit};
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::Peer)
