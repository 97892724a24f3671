// The tuned transpose of any shape. The two_pass plugin and <assay/transpose.h> both run this.
#pragma once

#include "band_kernels.cuh"
#include "square_kernel.cuh"

#include <optional>

namespace transpose {

class Tuned {
 public:
  /// The matrix must be row-major.
  Tuned(std::int64_t height, std::int64_t width, std::int64_t element_bytes)
      : side_(height == width && height > 1 ? height : 0) {
    if (height > 1 && width > 1 && height != width) plan_.emplace(height, width, element_bytes);
  }

  std::int64_t workspace_bytes() const { return plan_ ? plan_->workspace_bytes() : 0; }

  std::string path() const {
    if (!plan_) return side_ > 0 ? "exchanging mirrored tiles" : "nothing moves";
    if (plan_->bands.count() == 1) return "through the workspace";
    return assay::concat("in ", plan_->bands.count(), " bands");
  }

  /// The workspace must be aligned to 256 bytes.
  template <class T>
  void run(T* matrix, std::byte* workspace, assay::cuda::Stream stream) const {
    if (plan_) transpose_by_bands(*plan_, matrix, workspace, stream);
    if (side_ > 0) transpose_square(matrix, side_, stream);
  }

 private:
  std::int64_t side_;  ///< The side of a square matrix, or 0 for any other shape.
  std::optional<BandPlan> plan_;
};

}  // namespace transpose
