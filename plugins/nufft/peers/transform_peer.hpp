// The steps that the peers of nufft share.
#pragma once

#include "../../spread/peers/peer_plan.hpp"

#include <assay/nufft/contract.hpp>
#include <assay/variant.hpp>

#include <numbers>

namespace nufft {

inline constexpr assay::Option peer_sigma_option =
    assay::one_of("sigma_percent", 0, {0, 125, 200},
                  "the upsampling factor, in hundredths; 0 lets the library choose");

template <template <class> class Library>
struct TransformPeer {
  template <class T>
  using Args = assay::Nufft::Args<T>;

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    if (args.period != 2 * std::numbers::pi)
      assay::unsupported("got the period ", args.period, ", needs 2 pi");
    if (args.kind == 3 && (args.count == 0 || args.frequency_count == 0))
      assay::unsupported("got an empty set, whose range the library takes to be NaN");
    if (args.frequency_count > std::numeric_limits<int>::max())
      assay::unsupported("needs fewer than 2^31 frequencies");
  }

  template <class T, class Options>
  void make(const Args<T>& args, const assay::Context& context, Options options) {
    options.modeord = args.fft_order ? 1 : 0;
    options.upsampfac = static_cast<double>(context.option("sigma_percent")) / 100;
    // From 2.6 on, the library otherwise refuses a tolerance that rounding keeps it from reaching.
    if constexpr (requires { options.allow_eps_too_small; }) options.allow_eps_too_small = 1;
    plan.template make<T>({args.kind,
                           args.dims,
                           {args.modes[0], args.modes[1], args.modes[2]},
                           args.sign,
                           args.vectors,
                           args.tol},
                          options);
  }

  template <class T>
  void prepare(const Args<T>& args, assay::Context& /*context*/) {
    plan.set_points(args.points, args.frequencies);
  }

  template <class T>
  void run(const Args<T>& args, assay::Context& /*context*/) {
    plan.execute(args.input.data(), args.result.data());
  }

  spread::PeerPlan<Library> plan;
};

}  // namespace nufft
