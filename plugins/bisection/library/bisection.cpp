// Checks the arguments of <assay/bisection.h>, and states them as the operation's contract does.
#include <assay/bisection.h>

#include "linkable/arguments.hpp"
#include "linkable/call.hpp"
#include "linkable/task.hpp"

#include <limits>

namespace {

using namespace assay::library;

void require_range_of_values(const assay_bisection_problem& p) {
  if (p.first != 0 || p.count != 0) refuse("by_value is set, so first and count need to be 0");
  const bool rises = p.type == ASSAY_NUMBER_F32
                         ? static_cast<float>(p.above) < static_cast<float>(p.up_to)
                         : p.above < p.up_to;
  if (!rises) refuse("the range (", p.above, ", ", p.up_to, "] is empty in this type");
}

struct Search : Task {
  explicit Search(const assay_bisection_problem* problem) {
    const assay_bisection_problem& p = required("problem", problem);
    const std::int32_t type = real_type(p.type);
    require_within("n", p.n, 1, 1'000'000);
    require_within("batch", p.batch, 1, (int64_t{1} << 28) / p.n);
    require_within("first", p.first, 0, p.n - 1);
    require_within("count", p.count, 0, p.n - p.first);
    require_within("tolerance", p.tolerance, 0, std::numeric_limits<double>::max());
    if (p.by_value != 0) require_range_of_values(p);
    const int64_t end = p.count == 0 ? p.n : p.first + p.count;
    constexpr double infinity = std::numeric_limits<double>::infinity();

    add_buffer("diagonal", type, ASSAY_INPUT, {p.batch, p.n});
    add_buffer("offdiagonal", type, ASSAY_INPUT, {p.batch, p.n - 1});
    add_buffer("values", type, ASSAY_OUTPUT,
               p.batch > 1 ? std::vector{p.batch, end - p.first} : std::vector{end - p.first});
    add_buffer("found", ASSAY_I64, ASSAY_OUTPUT, {p.batch});
    add_real("tolerance", p.tolerance);
    add_integer("first", p.first);
    add_integer("end", end);
    add_integer("by_value", p.by_value != 0 ? 1 : 0);
    add_real("above", p.by_value != 0 ? p.above : -infinity);
    add_real("up_to", p.by_value != 0 ? p.up_to : infinity);
  }

  void bind_all(const void* diagonal, const void* offdiagonal, void* values, int64_t* found) {
    bind("diagonal", diagonal);
    bind("offdiagonal", offdiagonal);
    bind("values", values);
    bind("found", found);
  }
};

}  // namespace

struct assay_bisection_plan : PlanOf<Search> {
  using PlanOf::PlanOf;
};

assay_call_status assay_bisection_workspace_bytes(const assay_bisection_problem* problem,
                                                  size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    Search task(problem);
    answer = workspace_bytes_for(task);
  });
}

assay_call_status assay_bisection(const assay_bisection_problem* problem, const void* diagonal,
                                  const void* offdiagonal, void* values, int64_t* found,
                                  void* workspace, size_t workspace_bytes, CUstream_st* stream) {
  return guarded([&] {
    Search task(problem);
    task.bind_all(diagonal, offdiagonal, values, found);
    enqueue(task, Steps::both, {workspace, workspace_bytes, stream});
  });
}

assay_call_status assay_bisection_plan_create(const assay_bisection_problem* problem,
                                              size_t max_workspace_bytes,
                                              assay_bisection_plan** plan) {
  return guarded([&] { create(plan, max_workspace_bytes, problem); });
}

assay_call_status assay_bisection_plan_run(assay_bisection_plan* plan, const void* diagonal,
                                           const void* offdiagonal, void* values, int64_t* found,
                                           CUstream_st* stream) {
  return guarded([&] {
    required("plan", plan).task.bind_all(diagonal, offdiagonal, values, found);
    plan->plan.run(stream);
  });
}

void assay_bisection_plan_destroy(assay_bisection_plan* plan) { delete plan; }

const char* assay_bisection_message(void) { return last_message(); }
