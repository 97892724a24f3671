// Checks the arguments of <assay/spread.h>, and states them as the operation's contract does.
#include <assay/spread.h>

#include "linkable/call.hpp"
#include "linkable/tuned.hpp"
#include "spread/kernel_fit.hpp"

namespace {

using namespace assay::library;

/// The fit takes longer than a small problem's run, so a thread keeps its last one.
void* table_of(const assay_spread_problem& p) {
  thread_local struct {
    std::pair<int, double> kernel;
    std::vector<double> f64;
    std::vector<float> f32;
  } last;
  if (const std::pair kernel(p.width, p.beta); kernel != last.kernel) {
    const std::vector<double> table = spread_reference::fit_kernel(p.width, p.beta);
    last = {kernel, table, {table.begin(), table.end()}};
  }
  return p.type == ASSAY_NUMBER_F32 ? static_cast<void*>(last.f32.data()) : last.f64.data();
}

struct Spreading : assay::ProblemBuilder {
  Spreading(const assay_spread_problem& p, const void* points) {
    constexpr int64_t max_items = int64_t{1} << 40;
    const std::int32_t type = real_type(p.type);
    const std::int32_t complex = type == ASSAY_F32 ? ASSAY_C64 : ASSAY_C128;
    require_within("dims", p.dims, 1, 3);
    require_within("width", p.width, 2, 16);
    require_within("beta", p.beta, 1, 100);
    require_within("period", p.period, 1e-30, 1e30);
    require_within("vectors", p.vectors, 1, 1 << 16);
    require_within("points", p.points, 0, max_items / p.vectors);
    std::vector<int64_t> shape{p.vectors};
    int64_t room = max_items / p.vectors;
    for (int axis = p.dims - 1; axis >= 0; --axis) {
      const int64_t longest = type == ASSAY_F32 ? 1 << 18 : 1 << 30;
      require_within("an axis of cells", p.cells[axis], 2 * p.width, longest);
      room /= shape.emplace_back(p.cells[axis]);
    }
    if (room == 0) refuse("the grids have over 2^40 cells");

    add_buffer("points", type, ASSAY_PLAN_INPUT, {p.dims, p.points}).data =
        const_cast<void*>(points);
    assay_buffer& kernel = add_buffer("kernel", type, ASSAY_PLAN_INPUT, {p.width + 2, p.width});
    kernel.memory = ASSAY_MEMORY_HOST;
    kernel.data = table_of(p);
    add_buffer("strengths", complex, ASSAY_INPUT, {p.vectors, p.points});
    add_buffer("grid", complex, ASSAY_OUTPUT, shape);
    add_integer("width", p.width);
    add_real("beta", p.beta);
    add_real("period", p.period);
  }
};

}  // namespace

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
    answer = workspace_bytes_for(Spreading(required("problem", problem), nullptr).get());
  });
}

assay_call_status assay_spread_prepare(const assay_spread_problem* problem, const void* points,
                                       void* workspace, size_t workspace_bytes,
                                       CUstream_st* stream) {
  return guarded([&] {
    enqueue(Spreading(required("problem", problem), points).get(), Steps::prepare,
            {workspace, workspace_bytes, stream});
  });
}

assay_call_status assay_spread(const assay_spread_problem* problem, const void* points,
                               const void* strengths, void* grid, void* workspace,
                               size_t workspace_bytes, CUstream_st* stream) {
  return guarded([&] {
    Spreading spreading(required("problem", problem), points);
    spreading.buffer("strengths").data = const_cast<void*>(strengths);
    spreading.buffer("grid").data = grid;
    enqueue(spreading.get(), Steps::run, {workspace, workspace_bytes, stream});
  });
}

const char* assay_spread_message(void) { return last_message(); }
