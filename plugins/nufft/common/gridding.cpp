#include "gridding.hpp"

namespace nufft {

Gridding::Gridding(Way way, const assay::library::Rule& variants, const Sizes& sizes,
                   const Grid& grid, int vectors)
    : kernel_(grid.kernel) {
  const bool spreads = way == Way::spread;
  if (variants.variants().empty())
    assay::unsupported("has no ", spreads ? "spread" : "interp", ", which this kind needs");
  const std::int32_t real = sizes.single ? ASSAY_F32 : ASSAY_F64;
  const std::int32_t complex = sizes.single ? ASSAY_C64 : ASSAY_C128;
  std::vector<std::int64_t> cells(grid.cells, grid.cells + sizes.dims);
  if (vectors > 1) cells.push_back(vectors);
  std::ranges::reverse(cells);
  std::vector<std::int64_t> samples{sizes.count};
  if (spreads || vectors > 1) samples.insert(samples.begin(), vectors);

  points_ = &problem_.add_buffer("points", real, ASSAY_PLAN_INPUT, {sizes.dims, sizes.count});
  problem_.add_buffer("kernel", real, ASSAY_PLAN_INPUT, {kernel_.width + 2, kernel_.width}).memory =
      ASSAY_MEMORY_HOST;
  input_ = &problem_.add_buffer(spreads ? "strengths" : "values", complex, ASSAY_INPUT,
                                spreads ? samples : cells);
  output_ = &problem_.add_buffer(spreads ? "grid" : "result", complex, ASSAY_OUTPUT,
                                 spreads ? cells : samples);
  problem_.add_integer("width", kernel_.width);
  problem_.add_real("beta", 0);
  problem_.add_real("period", sizes.period);
  choice_ = variants.choose(problem_.get());
}

void Gridding::create() {
  instance_.emplace(choice_, problem_.get());
  table_ = kernel_.fit_weights();
  single_table_.assign(table_.begin(), table_.end());
  problem_.buffer("kernel").data =
      points_->type == ASSAY_F32 ? static_cast<void*>(single_table_.data()) : table_.data();
}

void Gridding::prepare(const void* points, void* workspace, void* stream) {
  points_->data = const_cast<void*>(points);
  input_->data = output_->data = nullptr;
  instance_.value().prepare(assay::library::call_on(problem_.get(), workspace, stream));
}

void Gridding::run(const void* points, const void* input, void* output, void* workspace,
                   void* stream) {
  points_->data = const_cast<void*>(points);
  input_->data = const_cast<void*>(input);
  output_->data = output;
  instance_.value().run(assay::library::call_on(problem_.get(), workspace, stream));
}

}  // namespace nufft
