// Runs a C library's problem by the linked rule: once, or as a plan that owns its workspace.
#pragma once

#include "linkable/call.hpp"
#include "linkable/memory.hpp"
#include "linkable/rule.hpp"

#include <memory>
#include <optional>
#include <tuple>

namespace assay::library {

/// A problem must have the buffers, shapes and scalars that its operation gives the same case,
/// since a rule may look at any of them.
struct Task : ProblemBuilder {
  void bind(std::string_view name, const void* data) {
    buffer(name).data = const_cast<void*>(data);
  }

  /// Binds the offsets of ragged rows, which must be null unless the task has that buffer.
  void bind_offsets(const std::int64_t* offsets);

  struct LastChoice {
    Choice choice;
    std::size_t max_bytes;
    int device;
  };

  std::string_view accuracies;  ///< See Rule::choose.
  std::optional<LastChoice> last;
};

/// Returns this thread's last task if it had the same arguments, and otherwise a new one. Building
/// a task and choosing its variant would add a few percent to each small call in a loop.
template <class OwnTask, class... Arguments>
OwnTask& remembered(Arguments... arguments) {
  thread_local std::optional<OwnTask> task;
  thread_local std::tuple<Arguments...> key;
  if (task && key == std::tuple(arguments...)) return *task;
  key = {arguments...};
  return task.emplace(arguments...);
}

enum class Steps { prepare, run, both };

/// Returns the workspace size that the fastest variant wants. The task needs no data pointers.
std::size_t workspace_bytes_for(Task& task);

/// Returns the variant that was used. Only both steps together can allocate their workspace.
const assay_variant& enqueue(Task& task, Steps steps, const GivenWorkspace& given);

class Plan {
 public:
  /// If the task has no plan-time input, this also prepares it, and waits for that.
  Plan(Task& task, std::size_t max_workspace_bytes);

  /// These use the task's data pointers of the moment.
  void prepare(CUstream_st* stream) const;
  void run(CUstream_st* stream) const;

 private:
  void require_usable(Steps steps) const;

  Task& task_;
  int device_;
  Instance instance_;
  std::unique_ptr<void, void (*)(void*)> workspace_;
};

/// The base of a C header's opaque plan type.
template <class OwnTask>
struct PlanOf {
  template <class... Arguments>
  explicit PlanOf(std::size_t max_workspace_bytes, const Arguments&... arguments)
      : task(arguments...), plan(task, max_workspace_bytes) {}

  OwnTask task;
  Plan plan;
};

template <class OwnPlan, class... Arguments>
void create(OwnPlan** plan, const Arguments&... arguments) {
  required("plan", plan) = nullptr;
  *plan = new OwnPlan(arguments...);
}

}  // namespace assay::library
