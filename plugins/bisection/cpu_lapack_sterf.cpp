// Peer: LAPACK's root-free QR iteration, with the matrices of a batch shared among the threads.
#include "common/whole_spectrum.hpp"

#include <assay/variant.hpp>

#include <lapacke.h>
#include <omp.h>

#include <algorithm>

namespace bisection {
namespace {

struct CpuLapackSterf {
  static constexpr assay::About about{.idea = "LAPACK's sterf",
                                      .deterministic = true,
                                      .peer = true,
                                      .accuracy = assay::Bisection::growing};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    require_many_wanted(args);
  }

  template <class T>
  static Span<T> reserve(const Args<T>& args, assay::Context& context) {
    return context.workspace.take<T>(std::min(args.batch, omp_get_max_threads()) * pitch(args.n));
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const Span<T> copies = reserve(args, context);
    const auto sterf =
        std::get<sizeof(T) / 8>(std::pair(&LAPACKE_ssterf_work, &LAPACKE_dsterf_work));
    const auto threads = static_cast<int>(copies.size() / pitch(args.n));
    int failures = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : failures)
    for (int matrix = 0; matrix < args.batch; ++matrix) {
      T* const diagonal = &copies[omp_get_thread_num() * pitch(args.n)];
      std::copy_n(args.diagonal_of(matrix), args.n, diagonal);
      std::copy_n(args.offdiagonal_of(matrix), args.n - 1, diagonal + args.n);
      failures += sterf(args.n, diagonal, diagonal + args.n) != 0 ? 1 : 0;
      keep_wanted(args, matrix, diagonal);
    }
    if (failures > 0) throw assay::Error(ASSAY_FAILED, "sterf did not converge");
  }

  /// The threads' copies share no cache line.
  static std::int64_t pitch(int n) { return 2 * std::int64_t{n} + 32; }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CpuLapackSterf)
