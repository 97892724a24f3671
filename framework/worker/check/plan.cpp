#include "worker/check/plan.hpp"

#include "worker/load/library.hpp"
#include "worker/load/plugin.hpp"

namespace assay {

Plan::Plan(const VariantSpec& spec, const StagedCase& staged)
    : spec_(spec),
      in_python_(is_python(spec.file)),
      staged_(staged),
      variant_(load_variant(spec.file)) {
  for (const assay_option* option : detail::listed(variant_.options))
    options_.add_integer(option->name, std::get<std::int64_t>(spec.options.at(option->name)));
  const assay_problem problem = staged_.buffers().view(Visibility::shapes);
  const assay_call question = call(problem, nullptr);
  if (variant_.supports != nullptr) call_plugin(variant_.supports, &question);
  if (variant_.workspace_bytes != nullptr) {
    call_plugin(variant_.workspace_bytes, &question, &workspace_bytes_);
  }
}

assay_call Plan::call(const assay_problem& problem, void* workspace) {
  return {.size = sizeof(assay_call),
          .problem = &problem,
          .options = options_.get().scalars,
          .workspace = workspace,
          .workspace_bytes = workspace != nullptr ? workspace_bytes_ : 0,
          .stream = staged_.device().stream()};
}

void Plan::create() {
  destroy();
  const assay_problem problem = staged_.buffers().view(Visibility::shapes);
  const assay_call creation = call(problem, nullptr);
  if (variant_.create != nullptr) call_plugin(variant_.create, &creation, &handle_);
  created_ = true;
}

void Plan::destroy() {
  if (created_ && variant_.destroy != nullptr) variant_.destroy(handle_);
  created_ = false;
}

void Plan::enqueue(decltype(assay_variant::run) step, Visibility visibility, void* workspace) {
  std::optional<KeptThreadCount> kept;
  if (in_python_) kept.emplace();
  const assay_problem problem = staged_.buffers().view(visibility);
  const assay_call arguments = call(problem, workspace);
  call_plugin(step, handle_, &arguments);
}

void Plan::prepare(void* workspace) {
  if (has_prepare()) enqueue(variant_.prepare, Visibility::plan_inputs, workspace);
}

void Plan::run(void* workspace) { enqueue(variant_.run, Visibility::everything, workspace); }

}  // namespace assay
