// The spreader and the interpolator of FINUFFT 2.5, set to the kernel of its earlier versions.
#pragma once

#include "finufft_calls.hpp"
#include "request.hpp"

namespace spread {

/// Implements every step except run. Kind 1 spreads, and kind 2 interpolates.
template <int Kind>
struct FinufftGridding {
  template <class T>
  static void supports(const Args<T>& args, Context& /*context*/) {
    const PeerRequest<T> request(args);
    if (args.terms == 0) assay::unsupported("got kernel=direct, needs polynomial");
    if (request.sigma > 2)
      assay::unsupported("got sigma ", request.sigma,
                         ", and its fit of the kernel is made for at most 2");
    if (sizeof(T) == 4 && request.sigma < 1.4 && args.width > 8) {
      assay::unsupported("got width ", args.width, ", needs at most 8 in f32 at this sigma");
    }
  }

  template <class T>
  void create(const Args<T>& args, Context& /*context*/) {
    const PeerRequest<T> request(args);
    finufft_opts options = finufft_options();
    options.spreadinterponly = 1;
    options.spread_kerformula = 1;
    options.upsampfac = request.sigma;
    plan.template make<T>(request.problem(Kind, args), options);
  }

  template <class T>
  void prepare(const Args<T>& args, Context& /*context*/) {
    plan.set_points(args.points);
  }

  PeerPlan<Finufft> plan;
};

}  // namespace spread
