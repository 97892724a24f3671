// The calls of <assay/interp.h>.
#include <assay/interp.h>

#include "../../spread/library/stencil_task.hpp"

using namespace assay::library;
using Calls = StencilCalls<StencilTask::Direction::interp>;

struct assay_interp_plan : Calls::Plan {
  using Calls::Plan::Plan;
};

assay_call_status assay_interp_choose_kernel(double tolerance, assay_interp_problem* problem) {
  return choose_kernel(tolerance, problem);
}

assay_call_status assay_interp_workspace_bytes(const assay_interp_problem* problem, size_t* bytes) {
  return Calls::workspace_bytes(problem, bytes);
}

assay_call_status assay_interp_prepare(const assay_interp_problem* problem, const void* points,
                                       void* workspace, size_t workspace_bytes,
                                       CUstream_st* stream) {
  return Calls::prepare(problem, points, {workspace, workspace_bytes, stream});
}

assay_call_status assay_interp(const assay_interp_problem* problem, const void* points,
                               const void* grid, void* results, void* workspace,
                               size_t workspace_bytes, CUstream_st* stream) {
  return Calls::run(problem, points, grid, results, {workspace, workspace_bytes, stream});
}

assay_call_status assay_interp_plan_create(const assay_interp_problem* problem,
                                           size_t max_workspace_bytes, assay_interp_plan** plan) {
  return guarded([&] { create(plan, max_workspace_bytes, problem); });
}

assay_call_status assay_interp_plan_set_points(assay_interp_plan* plan, const void* points,
                                               CUstream_st* stream) {
  return Calls::set_points(plan, points, stream);
}

assay_call_status assay_interp_plan_run(assay_interp_plan* plan, const void* grid, void* results,
                                        CUstream_st* stream) {
  return Calls::run(plan, grid, results, stream);
}

void assay_interp_plan_destroy(assay_interp_plan* plan) { delete plan; }

const char* assay_interp_message(void) { return last_message(); }
