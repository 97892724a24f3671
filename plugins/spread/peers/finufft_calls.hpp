// FINUFFT's calls, for PeerPlan.
#pragma once

#include "peer_plan.hpp"

#include <finufft.h>

namespace spread {

template <class T>
struct Finufft {
  using Plan = std::conditional_t<sizeof(T) == 4, finufftf_plan, finufft_plan>;
  using Cell = std::complex<T>;
  static constexpr auto makeplan = for_precision<T>(finufftf_makeplan, finufft_makeplan);
  static constexpr auto setpts = for_precision<T>(finufftf_setpts, finufft_setpts);
  static constexpr auto execute = for_precision<T>(finufftf_execute, finufft_execute);
  static constexpr auto destroy = for_precision<T>(finufftf_destroy, finufft_destroy);
};

inline finufft_opts finufft_options() {
  finufft_opts options;
  finufft_default_opts(&options);
  options.showwarn = 0;
  return options;
}

}  // namespace spread
