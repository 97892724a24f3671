// What the libraries of spread and interp share: their problem, and their calls.
#pragma once

#include <assay/spread.h>

#include "linkable/task.hpp"

namespace assay::library {

/// Checks the arguments, and states them as the two operations' contracts do.
class StencilTask : public Task {
 public:
  enum class Direction { spread, interp };
  StencilTask(Direction direction, const assay_spread_problem* problem);

  void bind_data(const void* input, void* output);

  struct Table;

 private:
  const char* input_;
  const char* output_;
  std::shared_ptr<Table> table_;
};

assay_call_status choose_kernel(double tolerance, assay_spread_problem* problem);

/// The calls that the two headers declare alike.
template <StencilTask::Direction Way>
struct StencilCalls {
  struct Plan : PlanOf<StencilTask> {
    Plan(std::size_t max_workspace_bytes, const assay_spread_problem* problem)
        : PlanOf(max_workspace_bytes, Way, problem) {}
    bool has_points = false;
  };

  static assay_call_status workspace_bytes(const assay_spread_problem* problem, size_t* bytes) {
    return guarded([&] {
      size_t& answer = required("bytes", bytes);
      StencilTask task(Way, problem);
      answer = workspace_bytes_for(task);
    });
  }

  static assay_call_status prepare(const assay_spread_problem* problem, const void* points,
                                   const GivenWorkspace& workspace) {
    return guarded([&] {
      StencilTask task(Way, problem);
      task.bind("points", points);
      enqueue(task, Steps::prepare, workspace);
    });
  }

  static assay_call_status run(const assay_spread_problem* problem, const void* points,
                               const void* input, void* output, const GivenWorkspace& workspace) {
    return guarded([&] {
      StencilTask task(Way, problem);
      task.bind("points", points);
      task.bind_data(input, output);
      enqueue(task, Steps::run, workspace);
    });
  }

  static assay_call_status set_points(Plan* plan, const void* points, CUstream_st* stream) {
    return guarded([&] {
      required("plan", plan).has_points = false;
      plan->task.bind("points", points);
      plan->plan.prepare(stream);
      plan->has_points = true;
    });
  }

  static assay_call_status run(Plan* plan, const void* input, void* output, CUstream_st* stream) {
    return guarded([&] {
      if (!required("plan", plan).has_points) {
        refuse("the plan has no points: call assay_",
               Way == StencilTask::Direction::spread ? "spread" : "interp", "_plan_set_points");
      }
      plan->task.bind_data(input, output);
      plan->plan.run(stream);
    });
  }
};

}  // namespace assay::library
