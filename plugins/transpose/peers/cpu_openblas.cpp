// Peer: OpenBLAS's imatcopy, on squares. It transposes a rectangle through a copy that it
// allocates.
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <cblas.h>

namespace {

struct CpuOpenblas {
  static constexpr assay::About about{
      .idea = "OpenBLAS imatcopy", .deterministic = true, .peer = true};

  template <class T>
  static void supports(const assay::Transpose::Args<T>& args, assay::Context& /*context*/) {
    if (args.type != ASSAY_F32 && args.type != ASSAY_F64) assay::unsupported("needs f32 or f64");
    if (args.may_hold_nan) assay::unsupported("multiplies by 1, which changes the bits of a NaN");
    if (args.rows != args.cols) assay::unsupported("needs a square matrix");
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& /*context*/) {
    if (!args.moves()) return;
    const auto n = static_cast<blasint>(args.rows);
    void* const data = args.matrix.data();
    if (args.type == ASSAY_F32) {
      cblas_simatcopy(CblasRowMajor, CblasTrans, n, n, 1, static_cast<float*>(data), n, n);
    } else {
      cblas_dimatcopy(CblasRowMajor, CblasTrans, n, n, 1, static_cast<double*>(data), n, n);
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, CpuOpenblas)
