// Peer: LAPACK's bisection on the unscaled matrix.
#include <assay/bisection/contract.hpp>
#include <assay/variant.hpp>

#include <lapacke.h>

#include <algorithm>
#include <limits>

namespace {

template <class T>
struct Work {
  T* values;
  T* reals;
  lapack_int* integers;
};

struct CpuLapackStebz {
  static constexpr assay::About about{
      .idea = "LAPACK's stebz", .deterministic = true, .peer = true};

  template <class T>
  static Work<T> reserve(const assay::Bisection::Args<T>& args, assay::Context& context) {
    return {context.workspace.take<T>(args.n).data(), context.workspace.take<T>(4 * args.n).data(),
            context.workspace.take<lapack_int>(5 * args.n).data()};
  }

  template <class T>
  static void run(const assay::Bisection::Args<T>& args, assay::Context& context) {
    const Work<T> work = reserve(args, context);
    const auto stebz =
        std::get<sizeof(T) / 8>(std::pair(&LAPACKE_sstebz_work, &LAPACKE_dstebz_work));
    const char range = args.by_value ? 'V' : args.capacity() < args.n ? 'I' : 'A';
    for (int matrix = 0; matrix < args.batch; ++matrix) {
      lapack_int found = 0;
      lapack_int blocks = 0;
      const lapack_int info =
          stebz(range, 'E', args.n, args.above, args.up_to, args.first + 1, args.end,
                static_cast<T>(args.tolerance), args.diagonal_of(matrix),
                args.offdiagonal_of(matrix), &found, &blocks, work.values, work.integers,
                work.integers + args.n, work.reals, work.integers + 2 * args.n);
      if (info != 0) throw assay::Error(ASSAY_FAILED, assay::concat("stebz gave info = ", info));
      args.found[matrix] = found;
      T* const end =
          std::copy_n(work.values, std::min<int>(found, args.capacity()), args.values_of(matrix));
      std::fill(end, args.values_of(matrix + 1), std::numeric_limits<T>::quiet_NaN());
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Bisection, CpuLapackStebz)
