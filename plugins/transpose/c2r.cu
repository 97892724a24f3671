// "Columns to rows": the decomposition of Catanzaro, Keller and Garland, on the matrix as it lies.
#include "common/decomposed.cuh"

namespace {

struct ColumnsToRows : transpose::Decomposed<false> {
  static constexpr assay::About about{
      .idea = "the paper's row and column shuffles, on the matrix as it lies",
      .deterministic = true};
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, ColumnsToRows)
