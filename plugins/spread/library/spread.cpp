// The calls of <assay/spread.h>.
#include <assay/spread.h>

#include "stencil_task.hpp"

using namespace assay::library;
using Calls = StencilCalls<StencilTask::Direction::spread>;

struct assay_spread_plan : Calls::Plan {
  using Calls::Plan::Plan;
};

assay_call_status assay_spread_choose_kernel(double tolerance, assay_spread_problem* problem) {
  return choose_kernel(tolerance, problem);
}

assay_call_status assay_spread_workspace_bytes(const assay_spread_problem* problem, size_t* bytes) {
  return Calls::workspace_bytes(problem, bytes);
}

assay_call_status assay_spread_prepare(const assay_spread_problem* problem, const void* points,
                                       void* workspace, size_t workspace_bytes,
                                       CUstream_st* stream) {
  return Calls::prepare(problem, points, {workspace, workspace_bytes, stream});
}

assay_call_status assay_spread(const assay_spread_problem* problem, const void* points,
                               const void* strengths, void* grid, void* workspace,
                               size_t workspace_bytes, CUstream_st* stream) {
  return Calls::run(problem, points, strengths, grid, {workspace, workspace_bytes, stream});
}

assay_call_status assay_spread_plan_create(const assay_spread_problem* problem,
                                           size_t max_workspace_bytes, assay_spread_plan** plan) {
  return guarded([&] { create(plan, max_workspace_bytes, problem); });
}

assay_call_status assay_spread_plan_set_points(assay_spread_plan* plan, const void* points,
                                               CUstream_st* stream) {
  return Calls::set_points(plan, points, stream);
}

assay_call_status assay_spread_plan_run(assay_spread_plan* plan, const void* strengths, void* grid,
                                        CUstream_st* stream) {
  return Calls::run(plan, strengths, grid, stream);
}

void assay_spread_plan_destroy(assay_spread_plan* plan) { delete plan; }

const char* assay_spread_message(void) { return last_message(); }
