#include "stencil_task.hpp"

#include "linkable/arguments.hpp"
#include "spread/kernel_fit.hpp"

namespace assay::library {

struct StencilTask::Table {
  std::pair<int, double> kernel;
  std::vector<double> f64;
  std::vector<float> f32;
};

namespace {

/// The fit takes longer than a small problem's run, so a thread keeps its last one.
std::shared_ptr<StencilTask::Table> table_of(const assay_spread_problem& p) {
  using Table = StencilTask::Table;
  thread_local std::shared_ptr<Table> last;
  if (const std::pair kernel(p.width, p.beta); last == nullptr || kernel != last->kernel) {
    const std::vector<double> table = spread_reference::fit_kernel(p.width, p.beta);
    last = std::make_shared<Table>(Table{kernel, table, {table.begin(), table.end()}});
  }
  return last;
}

}  // namespace

StencilTask::StencilTask(Direction direction, const assay_spread_problem* problem)
    : input_(direction == Direction::spread ? "strengths" : "values"),
      output_(direction == Direction::spread ? "grid" : "result") {
  const assay_spread_problem& p = required("problem", problem);
  constexpr int64_t max_items = int64_t{1} << 40;
  const std::int32_t type = real_type(p.type);
  const std::int32_t complex = type == ASSAY_F32 ? ASSAY_C64 : ASSAY_C128;
  require_within("dims", p.dims, 1, 3);
  require_within("width", p.width, 2, 16);
  require_within("beta", p.beta, 1, 100);
  require_within("period", p.period, 1e-30, 1e30);
  require_within("vectors", p.vectors, 1, 1 << 16);
  require_within("points", p.points, 0, max_items / p.vectors);
  std::vector<int64_t> shape;
  shape.reserve(4);
  if (p.vectors > 1) shape.push_back(p.vectors);
  int64_t room = max_items / p.vectors;
  for (int axis = p.dims - 1; axis >= 0; --axis) {
    const int64_t longest = type == ASSAY_F32 ? 1 << 18 : 1 << 30;
    require_within("an axis of cells", p.cells[axis], 2 * p.width, longest);
    room /= shape.emplace_back(p.cells[axis]);
  }
  if (room == 0) refuse("the grids have over 2^40 cells");

  add_buffer("points", type, ASSAY_PLAN_INPUT, {p.dims, p.points});
  assay_buffer& kernel = add_buffer("kernel", type, ASSAY_PLAN_INPUT, {p.width + 2, p.width});
  kernel.memory = ASSAY_MEMORY_HOST;
  table_ = table_of(p);
  kernel.data = type == ASSAY_F32 ? static_cast<void*>(table_->f32.data()) : table_->f64.data();
  if (direction == Direction::spread) {
    add_buffer(input_, complex, ASSAY_INPUT, {p.vectors, p.points});
    add_buffer(output_, complex, ASSAY_OUTPUT, shape);
  } else {
    add_buffer(input_, complex, ASSAY_INPUT, shape);
    add_buffer(output_, complex, ASSAY_OUTPUT,
               p.vectors > 1 ? std::vector{p.vectors, p.points} : std::vector{p.points});
  }
  add_integer("width", p.width);
  add_real("beta", p.beta);
  add_real("period", p.period);
}

void StencilTask::bind_data(const void* input, void* output) {
  bind(input_, input);
  bind(output_, output);
}

assay_call_status choose_kernel(double tolerance, assay_spread_problem* problem) {
  return guarded([&] {
    assay_spread_problem& p = required("problem", problem);
    require_within("tolerance", tolerance, 1e-15, 0.1);
    p.width = spread_reference::width_for(tolerance, 2);
    p.beta = spread_reference::beta_for(p.width, 2);
  });
}

}  // namespace assay::library
