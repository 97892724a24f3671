// "Columns to rows": the decomposition of Catanzaro, Keller and Garland, applied in the input's
// shape.
#include "common/decomposed.cuh"

namespace {

struct ColumnsToRows : transpose::Decomposed<false> {
  static constexpr assay::About about{
      .idea = "Catanzaro's row and column shuffles, in the input's shape", .deterministic = true};
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, ColumnsToRows)
