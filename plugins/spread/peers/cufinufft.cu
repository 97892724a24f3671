// Peer: the spreader of an installed cuFINUFFT.
#include "cufinufft_gridding.cuh"

namespace spread {
namespace {

struct Peer : CufinufftGridding<1> {
  static constexpr assay::About about{.idea = "cuFINUFFT's spreader",
                                      .peer = true,
                                      .allocates = true,
                                      .synchronises = true,
                                      .accuracy = Spread::own_fit};
  static constexpr assay::Option options[] = {method_option};

  template <class T>
  void run(const Args<T>& args, Context& /*context*/) {
    plan.execute(args.strengths.data(), args.grid.data());
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::Peer)
