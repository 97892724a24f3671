#include "worker/check/plan.hpp"

#include "worker/load/plugin.hpp"

namespace assay {

Plan::Plan(const VariantSpec& spec, const StagedCase& staged)
    : spec_(spec), staged_(staged), variant_(load_variant(spec.file)) {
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

void Plan::prepare(void* workspace) {
  if (variant_.prepare == nullptr) return;
  const assay_problem problem = staged_.buffers().view(Visibility::plan_inputs);
  const assay_call preparation = call(problem, workspace);
  call_plugin(variant_.prepare, handle_, &preparation);
}

void Plan::run(void* workspace) {
  const assay_problem problem = staged_.buffers().view(Visibility::everything);
  const assay_call running = call(problem, workspace);
  call_plugin(variant_.run, handle_, &running);
}

}  // namespace assay
