// Transposes square matrices only, in one pass. The kernel is in common/square_kernel.cuh.
#include "common/square_kernel.cuh"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

namespace {

struct SquareTiles {
  static constexpr assay::About about{.idea = "a block exchanges two mirrored tiles",
                                      .deterministic = true};

  template <class T>
  static void supports(const assay::Transpose::Args<T>& args, assay::Context& /*context*/) {
    if (args.rows != args.cols) {
      assay::unsupported("got ", args.rows, " x ", args.cols, ", needs a square matrix");
    }
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    transpose::transpose_square(args.matrix.data(), args.rows, assay::cuda::Stream(context.stream));
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, SquareTiles)
