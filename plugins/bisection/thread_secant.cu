// A thread per eigenvalue of a tiny matrix, which it holds in registers.
//
// Idea    Each thread frames its matrix for itself, and searches as common/secant.cuh describes. So
//         one warp takes several matrices, and there is one launch and no workspace.
// Limits  The order is at most 16. A warp runs until its last lane is done, so one close pair costs
//         it all of bisection's sweeps.
#include "common/chain.cuh"
#include "common/refine.hpp"
#include "common/secant.cuh"

#include <assay/cuda/launch.cuh>
#include <assay/variant.hpp>

namespace bisection {
namespace {

constexpr int max_order = 16;

/// Rescales after every `Rows` rows.
template <int Rows, class T, int N>
__device__ Chain<T> swept(const Row<T> (&rows)[N], T x) {
  Chain<T> chain{x};
#pragma unroll
  for (int i = 0; i < N; ++i) {
    chain.step(rows[i]);
    if ((i + 1) % Rows == 0) chain.template settle<Rows>();
  }
  return chain;
}

template <int N, class T>
__device__ T searched(const Scaled<T>& matrix, const Frame<T>& frame, int rank) {
  Row<T> rows[N];
#pragma unroll
  for (int i = 0; i < N; ++i) rows[i] = padded_row(matrix, padded_rows<T>(matrix.n) - N + i);
  Secant<T> search(frame.all, rank);
  const Interval<T>& bracket = search.bracket();
  while (!frame.is_narrow(bracket.low, bracket.high)) {
    const T secant = search.next(frame.width, false);
    Chain<T> chain = swept<N>(rows, isnan(secant) ? bracket.middle() : secant);
    if constexpr (N > Minors<T>::careful_rows) {
      if (!chain.is_sound()) chain = swept<Minors<T>::careful_rows>(rows, chain.x);
    }
    search.narrow({chain.x, chain.minor, chain.exponents, chain.changes});
  }
  return frame.unscaled(bracket.middle());
}

template <class T, int N>
__global__ void search_in_registers(Args<T> args) {
  const auto i = static_cast<int>(assay::cuda::thread_in_grid());
  if (i >= args.values.size()) return;
  const int index = i / args.capacity();
  const int place = i % args.capacity();
  Scaled<T> matrix(args, index);
  const Frame<T> frame = frame_of(args, matrix);
  if (place == 0) args.found[index] = frame.found();
  args.values_of(index)[place] =
      place < frame.found() ? searched<N>(matrix, frame, frame.first + place) : not_a_number<T>;
  refine_value(args, index, frame, place);
}

struct ThreadSecant {
  static constexpr assay::About about{
      .idea = "a thread holds a tiny matrix in registers, and finds one eigenvalue by secant steps",
      .deterministic = true};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    if (args.n > max_order) assay::unsupported("got n = ", args.n, ", needs at most ", max_order);
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const auto kernel = args.n <= 4   ? search_in_registers<T, 4>
                        : args.n <= 8 ? search_in_registers<T, 8>
                                      : search_in_registers<T, max_order>;
    assay::cuda::Stream(context.stream)
        .launch(kernel, assay::cuda::thread_per_item(args.values.size(), 64), args);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::ThreadSecant)
