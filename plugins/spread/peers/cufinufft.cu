// Peer: the spreader of an installed cuFINUFFT 2.5, with its own bin sizes.
//
// With kernel=polynomial it uses its own polynomials, as its users do. With kernel=direct it
// evaluates the same function as the reference, and is checked to within rounding error.
#include "request.hpp"

#include <cufinufft.h>

namespace spread {
namespace {

struct Cufinufft {
  static constexpr assay::About about{.idea = "cuFINUFFT's spreader",
                                      .peer = true,
                                      .allocates = true,
                                      .synchronises = true,
                                      .accuracy = Spread::own_fit};
  static constexpr assay::Option options[] = {
      {"method", 0, 0, 4,
       "1 GM-sort, 2 SM, 3 output-driven, 4 block-gather; 0 lets cuFINUFFT choose"}};

  template <class T>
  static void supports(const Args<T>& args, Context& context) {
    const PeerRequest<T> request(args);
    if (args.terms > 0 && request.sigma != 2 && request.sigma != 1.25) {
      assay::unsupported("got sigma ", request.sigma, ", needs 2 or 1.25, or kernel=direct");
    }
    if (std::max(args.strengths.size(), args.grid.size()) > std::numeric_limits<int>::max()) {
      assay::unsupported("needs fewer than 2^31 strengths and cells");
    }
    if (args.count == 0) assay::unsupported("got no points, which cuFINUFFT's setpts rejects");
    if (context.option("method") == 3 && args.dims == 2 && args.terms == 0) {
      assay::unsupported(
          "in 2D with kernel=direct, method 3 requests shared memory for the wrong kernel");
    }
    const bool in_pieces = (args.cells[0] | args.cells[1] | args.cells[2]) % 8 == 0;
    if (context.option("method") == 4 && !in_pieces) {
      assay::unsupported("method 4 needs a 3D grid whose axes are multiples of 8");
    }
  }

  template <class T>
  void create(const Args<T>& args, Context& context) {
    const PeerRequest<T> request(args);
    cufinufft_opts settings;
    cufinufft_default_opts(&settings);
    settings.gpu_spreadinterponly = 1;
    settings.gpu_method = static_cast<int>(context.option("method"));
    settings.gpu_kerevalmeth = args.terms > 0 ? 1 : 0;
    settings.gpu_maxbatchsize = 1;  // cuFINUFFT clears a whole batch of grids even if fewer remain.
    settings.upsampfac = request.sigma;
    settings.gpu_stream = context.stream;
    cudaGetDevice(&settings.gpu_device_id);

    const auto make = [&](auto* function, auto* plan) {
      return function(1, args.dims, request.modes, 1, args.vectors, request.tolerance, plan,
                      &settings);
    };
    const int status =
        sizeof(T) == 4 ? make(cufinufftf_makeplan, &single) : make(cufinufft_makeplan, &twofold);
    if (status == FINUFFT_ERR_INSUFFICIENT_SHMEM) assay::unsupported(too_wide);
    check_peer(status, "makeplan");
  }

  template <class T>
  void prepare(const Args<T>& args, Context& /*context*/) {
    const auto set = [&](auto* function, auto plan) {
      return function(plan, args.count, coordinates_along(args, 0), coordinates_along(args, 1),
                      coordinates_along(args, 2), 0, nullptr, nullptr, nullptr);
    };
    if constexpr (sizeof(T) == 4) {
      check_peer(set(cufinufftf_setpts, single), "setpts");
    } else {
      check_peer(set(cufinufft_setpts, twofold), "setpts");
    }
  }

  template <class T>
  void run(const Args<T>& args, Context& /*context*/) {
    using Cell = std::conditional_t<sizeof(T) == 4, cuFloatComplex, cuDoubleComplex>;
    auto* strengths = reinterpret_cast<Cell*>(const_cast<Complex<T>*>(args.strengths.data()));
    auto* grid = reinterpret_cast<Cell*>(args.grid.data());
    int status = 0;
    if constexpr (sizeof(T) == 4) {
      status = cufinufftf_execute(single, strengths, grid);
    } else {
      status = cufinufft_execute(twofold, strengths, grid);
    }
    if (status == FINUFFT_ERR_INSUFFICIENT_SHMEM) assay::unsupported(too_wide);
    check_peer(status, "execute");
  }

  ~Cufinufft() {
    if (single != nullptr) cufinufftf_destroy(single);
    if (twofold != nullptr) cufinufft_destroy(twofold);
  }

  static constexpr const char* too_wide = "this method's tile does not fit in shared memory";
  cufinufftf_plan single = nullptr;
  cufinufft_plan twofold = nullptr;
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::Cufinufft)
