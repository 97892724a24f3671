// Checks the arguments of <assay/spread.h>, and states them as the operation's contract does.
#include <assay/spread.h>

#include "linkable/arguments.hpp"
#include "linkable/call.hpp"
#include "linkable/task.hpp"
#include "spread/kernel_fit.hpp"

namespace {

using namespace assay::library;

struct Table {
  std::pair<int, double> kernel;
  std::vector<double> f64;
  std::vector<float> f32;
};

/// The fit takes longer than a small problem's run, so a thread keeps its last one.
std::shared_ptr<Table> table_of(const assay_spread_problem& p) {
  thread_local std::shared_ptr<Table> last;
  if (const std::pair kernel(p.width, p.beta); last == nullptr || kernel != last->kernel) {
    const std::vector<double> table = spread_reference::fit_kernel(p.width, p.beta);
    last = std::make_shared<Table>(Table{kernel, table, {table.begin(), table.end()}});
  }
  return last;
}

struct Spreading : Task {
  explicit Spreading(const assay_spread_problem* problem) {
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
    add_buffer("strengths", complex, ASSAY_INPUT, {p.vectors, p.points});
    add_buffer("grid", complex, ASSAY_OUTPUT, shape);
    add_integer("width", p.width);
    add_real("beta", p.beta);
    add_real("period", p.period);
  }

 private:
  std::shared_ptr<Table> table_;
};

}  // namespace

struct assay_spread_plan : PlanOf<Spreading> {
  using PlanOf::PlanOf;
  bool has_points = false;
};

assay_call_status assay_spread_choose_kernel(double tolerance, assay_spread_problem* problem) {
  return guarded([&] {
    assay_spread_problem& p = required("problem", problem);
    require_within("tolerance", tolerance, 1e-15, 0.1);
    p.width = spread_reference::width_for(tolerance, 2);
    p.beta = spread_reference::beta_for(p.width, 2);
  });
}

assay_call_status assay_spread_workspace_bytes(const assay_spread_problem* problem, size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    Spreading task(problem);
    answer = workspace_bytes_for(task);
  });
}

assay_call_status assay_spread_prepare(const assay_spread_problem* problem, const void* points,
                                       void* workspace, size_t workspace_bytes,
                                       CUstream_st* stream) {
  return guarded([&] {
    Spreading task(problem);
    task.bind("points", points);
    enqueue(task, Steps::prepare, {workspace, workspace_bytes, stream});
  });
}

assay_call_status assay_spread(const assay_spread_problem* problem, const void* points,
                               const void* strengths, void* grid, void* workspace,
                               size_t workspace_bytes, CUstream_st* stream) {
  return guarded([&] {
    Spreading task(problem);
    task.bind("points", points);
    task.bind("strengths", strengths);
    task.bind("grid", grid);
    enqueue(task, Steps::run, {workspace, workspace_bytes, stream});
  });
}

assay_call_status assay_spread_plan_create(const assay_spread_problem* problem,
                                           size_t max_workspace_bytes, assay_spread_plan** plan) {
  return guarded([&] { create(plan, max_workspace_bytes, problem); });
}

assay_call_status assay_spread_plan_set_points(assay_spread_plan* plan, const void* points,
                                               CUstream_st* stream) {
  return guarded([&] {
    required("plan", plan).has_points = false;
    plan->task.bind("points", points);
    plan->plan.prepare(stream);
    plan->has_points = true;
  });
}

assay_call_status assay_spread_plan_run(assay_spread_plan* plan, const void* strengths, void* grid,
                                        CUstream_st* stream) {
  return guarded([&] {
    if (!required("plan", plan).has_points)
      refuse("the plan has no points: call assay_spread_plan_set_points");
    plan->task.bind("strengths", strengths);
    plan->task.bind("grid", grid);
    plan->plan.run(stream);
  });
}

void assay_spread_plan_destroy(assay_spread_plan* plan) { delete plan; }

const char* assay_spread_message(void) { return last_message(); }
