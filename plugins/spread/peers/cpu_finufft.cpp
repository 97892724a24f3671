// Peer: the spreader of an installed FINUFFT.
#include "finufft_gridding.hpp"

namespace spread {
namespace {

struct Peer : FinufftGridding<1> {
  static constexpr assay::About about{
      .idea = "FINUFFT's spreader", .peer = true, .allocates = true, .accuracy = Spread::own_fit};

  template <class T>
  void run(const Args<T>& args, Context& /*context*/) {
    plan.execute(args.strengths.data(), args.grid.data());
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::Peer)
