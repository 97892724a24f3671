// Peer: expands the matrix to dense form and calls cuSOLVER's syevd, as a CUDA user without a
// tridiagonal solver would.
#include "common/whole_spectrum.hpp"

#include <assay/cuda/launch.cuh>
#include <assay/variant.hpp>

#include <cusolverDn.h>

namespace bisection {
namespace {

constexpr int max_order = 32768;  // The 32-bit interface's workspace count overflows soon after.

void check(cusolverStatus_t status) {
  if (status == CUSOLVER_STATUS_SUCCESS) return;
  throw assay::Error(status == CUSOLVER_STATUS_ALLOC_FAILED ? ASSAY_UNAVAILABLE : ASSAY_FAILED,
                     assay::concat("cuSOLVER status ", static_cast<int>(status)));
}

/// The process has one handle, as an application would: creating it takes far longer than a small
/// case.
cusolverDnHandle_t handle() {
  static const cusolverDnHandle_t made = [] {
    cusolverDnHandle_t fresh = nullptr;
    check(cusolverDnCreate(&fresh));
    return fresh;
  }();
  return made;
}

template <class T>
__global__ void write_lower_band(Args<T> args, int matrix, T* dense) {
  for (auto i : assay::cuda::grid_stride(args.n)) {
    dense[i * args.n + i] = args.diagonal_of(matrix)[i];
    if (i + 1 < args.n) dense[i * args.n + i + 1] = args.offdiagonal_of(matrix)[i];
  }
}

/// If the solver failed, `found` is negative.
template <class T>
__global__ void keep(Args<T> args, int matrix, const T* all, const int* info) {
  keep_wanted(args, matrix, all, threadIdx.x, blockDim.x);
  if (threadIdx.x == 0 && *info != 0) args.found[matrix] = -1;
}

template <class T>
struct Work {
  Span<T> dense;
  T* values;
  int* info;
  Span<T> scratch;
};

struct CusolverSyevd {
  static constexpr assay::About about{.idea = "cuSOLVER's dense syevd",
                                      .peer = true,
                                      .synchronises = true,
                                      .accuracy = assay::Bisection::absolute};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    if (args.n >= max_order) assay::unsupported("got n = ", args.n, ", needs under ", max_order);
  }

  template <class T>
  static Work<T> reserve(const Args<T>& args, assay::Context& context) {
    const auto query = std::get<sizeof(T) / 8>(
        std::pair(&cusolverDnSsyevd_bufferSize, &cusolverDnDsyevd_bufferSize));
    int scratch = 0;
    check(query(handle(), CUSOLVER_EIG_MODE_NOVECTOR, CUBLAS_FILL_MODE_LOWER, args.n, nullptr,
                args.n, nullptr, &scratch));
    assay::Workspace& workspace = context.workspace;
    return {workspace.take<T>(std::int64_t{args.n} * args.n), workspace.take<T>(args.n).data(),
            workspace.take<int>(1).data(), workspace.take<T>(scratch)};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const auto syevd = std::get<sizeof(T) / 8>(std::pair(&cusolverDnSsyevd, &cusolverDnDsyevd));
    const assay::cuda::Stream stream(context.stream);
    const Work<T> work = reserve(args, context);
    check(cusolverDnSetStream(handle(), stream.get()));
    for (int matrix = 0; matrix < args.batch; ++matrix) {
      stream.zero(work.dense);
      stream.launch(write_lower_band<T>, assay::cuda::thread_per_item(args.n), args, matrix,
                    work.dense.data());
      check(syevd(handle(), CUSOLVER_EIG_MODE_NOVECTOR, CUBLAS_FILL_MODE_LOWER, args.n,
                  work.dense.data(), args.n, work.values, work.scratch.data(),
                  static_cast<int>(work.scratch.size()), work.info));
      stream.launch(keep<T>, {1, 256}, args, matrix, work.values, work.info);
    }
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CusolverSyevd)
