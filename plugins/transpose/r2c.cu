// "Rows to columns": the inverse of c2r, which views the buffer in the shape of the result.
#include "common/decomposed.cuh"

namespace {

struct RowsToColumns : transpose::Decomposed<true> {
  static constexpr assay::About about{
      .idea = "the paper's shuffles undone, on the shape of the result", .deterministic = true};
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, RowsToColumns)
