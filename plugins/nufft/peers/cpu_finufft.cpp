// Peer: an installed FINUFFT, with its default options.
#include "../../spread/peers/finufft_calls.hpp"
#include "transform_peer.hpp"

namespace nufft {
namespace {

struct Peer : TransformPeer<spread::Finufft> {
  static constexpr assay::About about{
      .idea = "FINUFFT", .peer = true, .allocates = true, .accuracy = assay::Nufft::near_tol};
  static constexpr assay::Option options[] = {peer_sigma_option};

  template <class T>
  void create(const Args<T>& args, assay::Context& context) {
    make(args, context, spread::finufft_options());
  }
};

}  // namespace
}  // namespace nufft
ASSAY_VARIANT(assay::Nufft, nufft::Peer)
