// A variant of spread or interp, as one step of a transform.
#pragma once

#include "design.hpp"
#include "linkable/rule.hpp"

#include <optional>

namespace nufft {

class Gridding {
 public:
  enum class Way { spread, interp };

  /// Chooses among `variants`, for the type, dimension and period of `sizes`.
  Gridding(Way way, const assay::library::Rule& variants, const Sizes& sizes, const Grid& grid,
           int vectors);

  std::uint64_t workspace_bytes() const { return choice_.workspace_bytes; }
  void create();
  void prepare(const void* points, void* workspace, void* stream);
  void run(const void* points, const void* input, void* output, void* workspace, void* stream);

 private:
  assay::ProblemBuilder problem_;
  Kernel kernel_;
  assay_buffer* points_;
  assay_buffer* input_;
  assay_buffer* output_;
  std::vector<double> table_;
  std::vector<float> single_table_;
  assay::library::Choice choice_;
  std::optional<assay::library::Instance> instance_;
};

}  // namespace nufft
