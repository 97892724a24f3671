// Peer: cuBLAS transposes out of place into the workspace, and the result is copied back.
#include <assay/cuda/launch.cuh>
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <cublas_v2.h>

namespace {

void check(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  throw assay::Error(status == CUBLAS_STATUS_ALLOC_FAILED ? ASSAY_UNAVAILABLE : ASSAY_FAILED,
                     assay::concat("cuBLAS: ", cublasGetStatusString(status)));
}

/// The process has one handle, as an application would: creating it takes far longer than a small
/// case.
cublasHandle_t handle() {
  static const cublasHandle_t made = [] {
    cublasHandle_t fresh = nullptr;
    check(cublasCreate(&fresh));
    return fresh;
  }();
  return made;
}

template <class Real, class Geam>
void transpose_into(Geam geam, void* to, const void* from, std::int64_t height,
                    std::int64_t width) {
  const Real one = 1;
  const Real zero = 0;
  Real* const result = static_cast<Real*>(to);
  check(geam(handle(), CUBLAS_OP_T, CUBLAS_OP_N, height, width, &one,
             static_cast<const Real*>(from), width, &zero, result, height, result, height));
}

struct CublasGeam {
  static constexpr assay::About about{
      .idea = "cuBLAS geam out of place, and a copy back", .deterministic = true, .peer = true};

  template <class T>
  static void supports(const assay::Transpose::Args<T>& args, assay::Context& /*context*/) {
    if (args.type != ASSAY_F32 && args.type != ASSAY_F64) assay::unsupported("needs f32 or f64");
    if (args.may_hold_nan) assay::unsupported("multiplies by 1, which changes the bits of a NaN");
  }

  template <class T>
  static assay::Span<T> reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    return context.workspace.take<T>(args.moves() ? args.matrix.size() : 0);
  }

  template <class T>
  static void create(const assay::Transpose::Args<T>& /*args*/, assay::Context& /*context*/) {
    handle();
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (!args.moves()) return;
    const assay::cuda::Stream stream(context.stream);
    T* const result = reserve(args, context).data();
    check(cublasSetStream(handle(), stream.get()));
    if (args.type == ASSAY_F32) {
      transpose_into<float>(cublasSgeam_64, result, args.matrix.data(), args.height, args.width);
    } else {
      transpose_into<double>(cublasDgeam_64, result, args.matrix.data(), args.height, args.width);
    }
    stream.copy(args.matrix, result);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, CublasGeam)
