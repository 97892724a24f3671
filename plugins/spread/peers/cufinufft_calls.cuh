// cuFINUFFT's calls, for PeerPlan.
#pragma once

#include "peer_plan.hpp"

#include <assay/variant.hpp>

#include <cufinufft.h>

#include <limits>

namespace spread {

template <class T>
struct Cufinufft {
  using Plan = std::conditional_t<sizeof(T) == 4, cufinufftf_plan, cufinufft_plan>;
  using Cell = std::conditional_t<sizeof(T) == 4, cuFloatComplex, cuDoubleComplex>;
  static constexpr auto makeplan = for_precision<T>(cufinufftf_makeplan, cufinufft_makeplan);
  static constexpr auto setpts = for_precision<T>(cufinufftf_setpts, cufinufft_setpts);
  static constexpr auto execute = for_precision<T>(cufinufftf_execute, cufinufft_execute);
  static constexpr auto destroy = for_precision<T>(cufinufftf_destroy, cufinufft_destroy);
};

inline constexpr assay::Option method_option{
    "method", 0, 0, 4, "1 GM-sort, 2 SM, 3 output-driven, 4 block-gather; 0 lets cuFINUFFT choose"};

inline cufinufft_opts cufinufft_options(const assay::Context& context) {
  cufinufft_opts options;
  cufinufft_default_opts(&options);
  options.gpu_method = static_cast<int>(context.option("method"));
  options.gpu_stream = context.stream;
  cudaGetDevice(&options.gpu_device_id);
  return options;
}

/// `values` is the size of the larger of the input and the output.
inline void require_cufinufft_sizes(std::int64_t points, std::int64_t values) {
  if (points == 0) assay::unsupported("got no points, which cuFINUFFT's setpts rejects");
  if (values > std::numeric_limits<int>::max()) assay::unsupported("needs fewer than 2^31 values");
}

}  // namespace spread
