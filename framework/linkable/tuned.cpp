#include "linkable/tuned.hpp"

#include "linkable/call.hpp"

#include <memory>

namespace assay::library {
namespace {

/// One use of the variant, with its preset options.
class Use {
 public:
  explicit Use(const assay_problem& problem) {
    for (const assay_option* option : detail::listed(variant_.options)) {
      options_.add_integer(option->name, option->preset);
    }
    call_ = {sizeof call_, &problem, options_.get().scalars, nullptr, 0, nullptr};
    require(variant_.supports(&call_, &message_));
    require(variant_.workspace_bytes(&call_, &bytes_, &message_));
  }

  std::size_t bytes() const { return bytes_; }

  void enqueue(Steps steps, std::byte* workspace, void* stream) {
    void* created = nullptr;
    require(variant_.create(&call_, &created, &message_));
    const std::unique_ptr<void, void (*)(void*)> plan(created, variant_.destroy);
    call_.workspace = workspace;
    call_.workspace_bytes = bytes_;
    call_.stream = stream;
    if (steps != Steps::run && variant_.prepare != nullptr)
      require(variant_.prepare(created, &call_, &message_));
    if (steps != Steps::prepare) require(variant_.run(created, &call_, &message_));
  }

 private:
  void require(assay_status status) const {
    if (status == ASSAY_UNSUPPORTED || status == ASSAY_INVALID) refuse(message_.text);
    if (status != ASSAY_OK) throw Refusal{ASSAY_CALL_DEVICE_ERROR, message_.text};
  }

  const assay_variant& variant_ = *assay_plugin_entry()->variant;
  ProblemBuilder options_;
  assay_call call_{};
  assay_message message_{};
  std::uint64_t bytes_ = 0;
};

}  // namespace

std::int32_t element_type(int number) {
  constexpr std::int32_t types[] = {ASSAY_F32, ASSAY_F64, ASSAY_I32, ASSAY_I64};
  if (number < 0 || number >= std::ssize(types))
    refuse("type is ", number, ", needs an ASSAY_NUMBER_ value");
  return types[number];
}

std::int32_t real_type(int number) {
  if (number != ASSAY_NUMBER_F32 && number != ASSAY_NUMBER_F64) {
    refuse("type is ", number, ", needs ASSAY_NUMBER_F32 or ASSAY_NUMBER_F64");
  }
  return element_type(number);
}

const char* operator_name(int op) {
  constexpr const char* names[] = {"sum", "min", "max"};
  if (op < 0 || op >= std::ssize(names)) refuse("op is ", op, ", needs an ASSAY_OPERATOR_ value");
  return names[op];
}

std::size_t workspace_bytes_for(const assay_problem& problem) {
  return with_room_to_align(Use(problem).bytes());
}

void enqueue(const assay_problem& problem, Steps steps, const GivenWorkspace& given) {
  std::vector<Region> regions;
  for (const assay_buffer* buffer : detail::listed(problem.buffers)) {
    const bool seen = steps != Steps::prepare || buffer->access == ASSAY_PLAN_INPUT;
    if (!seen || buffer->memory == ASSAY_MEMORY_HOST) continue;
    regions.push_back({buffer->name, buffer->data, byte_count(*buffer), element_bytes(buffer->type),
                       buffer->access == ASSAY_OUTPUT || buffer->access == ASSAY_IN_OUT});
  }
  Use use(problem);
  if (steps != Steps::both && given.data == nullptr && use.bytes() > 0) {
    throw Refusal{ASSAY_CALL_WORKSPACE_TOO_SMALL,
                  concat("workspace is NULL, needs ", with_room_to_align(use.bytes()), " bytes")};
  }
  const Scratch scratch(std::move(regions), given, use.bytes());
  use.enqueue(steps, scratch.get(), given.stream);
}

}  // namespace assay::library
