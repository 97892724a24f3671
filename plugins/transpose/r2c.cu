// "Rows to columns": the inverse of c2r, which views the buffer in the shape of the result.
#include "common/decomposed.cuh"

namespace {

struct RowsToColumns : transpose::Decomposed<true> {
  static constexpr assay::About about{
      .idea = "the inverse of Catanzaro's shuffles, in the result's shape", .deterministic = true};
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, RowsToColumns)
