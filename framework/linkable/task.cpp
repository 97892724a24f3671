#include "linkable/task.hpp"

#include "linkable/call.hpp"
#include "linkable/device.hpp"

namespace assay::library {
namespace {

/// Returns the device arrays that these steps use.
std::vector<Region> regions_of(const assay_problem& problem, Steps steps) {
  std::vector<Region> regions;
  regions.reserve(detail::listed(problem.buffers).size() + 1);
  for (const assay_buffer* buffer : detail::listed(problem.buffers)) {
    const bool seen = steps != Steps::prepare || buffer->access == ASSAY_PLAN_INPUT;
    if (!seen || buffer->memory == ASSAY_MEMORY_HOST) continue;
    regions.push_back({buffer->name, buffer->data, byte_count(*buffer),
                       std::max<std::size_t>(element_bytes(buffer->type), buffer->alignment),
                       buffer->access == ASSAY_OUTPUT || buffer->access == ASSAY_IN_OUT});
  }
  return regions;
}

Choice choice_within(Task& task, std::size_t max_bytes) {
  const Choice choice = linked_rule().choose(task.get(), max_bytes, task.accuracies);
  if (choice.workspace_bytes > max_bytes) {
    throw Refusal{ASSAY_CALL_WORKSPACE_TOO_SMALL,
                  concat("max_workspace_bytes is ", max_bytes, ", needs ", choice.workspace_bytes)};
  }
  return choice;
}

}  // namespace

void Task::bind_offsets(const std::int64_t* offsets) {
  const assay_buffer* const ragged = Problem(get()).find_buffer("offsets");
  if (offsets == nullptr && ragged == nullptr) return;
  if (ragged == nullptr) refuse("offsets is not NULL, and the plan is for equal rows");
  bind("offsets", &required("offsets", offsets));
  // 32-bit offsets, which other libraries take, fill only half of what would be read.
  const std::int64_t count = ragged->shape[0];
  if (!device_can_reach(offsets + count - 1))
    refuse("offsets is not ", count, " int64_t values that the current device can reach");
}

std::size_t workspace_bytes_for(Task& task) {
  return with_room_to_align(choice_within(task, any_bytes).workspace_bytes);
}

const assay_variant& enqueue(Task& task, Steps steps, const GivenWorkspace& given) {
  const assay_problem& problem = task.get();
  const bool allocates = given.data == nullptr && steps == Steps::both;
  const std::size_t max_bytes = allocates ? any_bytes : given.usable_bytes();
  const Choice choice =
      task.last && task.last->max_bytes == max_bytes && task.last->device == current_device()
          ? task.last->choice
          : linked_rule().choose(problem, max_bytes, task.accuracies);
  const Instance instance(choice, problem);
  if (given.data == nullptr && !allocates && instance.workspace_bytes() > 0) {
    throw Refusal{ASSAY_CALL_WORKSPACE_TOO_SMALL,
                  concat("workspace is NULL, needs ",
                         with_room_to_align(instance.workspace_bytes()), " bytes")};
  }
  const Scratch scratch(regions_of(problem, steps), given, instance.workspace_bytes());
  if (steps != Steps::run) instance.prepare(call_on(problem, scratch.get(), given.stream));
  if (steps != Steps::prepare) instance.run(call_on(problem, scratch.get(), given.stream));
  // A call with nothing to do must succeed where there is no device to ask about.
  if (choice.workspace_bytes > 0) task.last = {choice, max_bytes, current_device()};
  return instance.variant();
}

Plan::Plan(Task& task, std::size_t max_workspace_bytes)
    : task_(task),
      device_(current_device()),
      instance_(choice_within(task, max_workspace_bytes), task.get()),
      workspace_(
          instance_.workspace_bytes() > 0 ? allocate_now(instance_.workspace_bytes()) : nullptr,
          release_now) {
  if (regions_of(task.get(), Steps::prepare).empty())
    on_own_stream([this](CUstream_st* stream) { prepare(stream); });
}

void Plan::require_usable(Steps steps) const {
  if (const int device = current_device(); device != device_)
    refuse("the plan is for device ", device_, ", and the current device is ", device);
  library::require_usable(regions_of(task_.get(), steps));
}

void Plan::prepare(CUstream_st* stream) const {
  require_usable(Steps::prepare);
  instance_.prepare(call_on(task_.get(), workspace_.get(), stream));
}

void Plan::run(CUstream_st* stream) const {
  require_usable(Steps::run);
  instance_.run(call_on(task_.get(), workspace_.get(), stream));
}

}  // namespace assay::library
