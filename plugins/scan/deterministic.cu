// A look-back scan with fixed anchor tiles. This is the kernel that <assay/cuda/scan.cuh> launches.
#include "common/single_pass.cuh"

namespace scan {
namespace {

struct Variant : SinglePass<FromAnchor> {
  static constexpr assay::About about{
      .idea = "single pass; each tile looks back to a fixed anchor tile", .deterministic = true};
};

}  // namespace
}  // namespace scan
ASSAY_VARIANT(assay::Scan, scan::Variant)
