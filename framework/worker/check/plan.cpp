#include "worker/check/plan.hpp"

#include "worker/load/library.hpp"
#include "worker/load/plugin.hpp"

#include <omp.h>

namespace assay {
namespace {

/// Gives a variant's calls the case's number of threads. The operation keeps all of them.
class CaseThreads {
 public:
  explicit CaseThreads(int threads, bool restores_anyway = false) {
    if (threads > 0 || restores_anyway) kept_.emplace();
    if (threads > 0) omp_set_num_threads(threads);
  }

 private:
  std::optional<KeptThreadCount> kept_;
};

}  // namespace

Plan::Plan(const VariantSpec& spec, const StagedCase& staged)
    : spec_(spec),
      in_python_(is_python(spec.file)),
      staged_(staged),
      variant_(load_variant(spec.file)) {
  for (const assay_option* option : detail::listed(variant_.options))
    options_.add_integer(option->name, std::get<std::int64_t>(spec.options.at(option->name)));
  const assay_problem problem = staged_.buffers().view(Visibility::shapes);
  const assay_call question = call(problem, nullptr);
  const CaseThreads threads(staged_.threads());
  require_extension(variant_, Problem(problem));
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
          .stream = staged_.device().stream(),
          .begin_phase =
              [](void* clock, const char* name) {
                Plan& plan = *static_cast<Plan*>(clock);
                plan.has_phases_ = true;
                if (plan.on_phase_) plan.on_phase_(name);
              },
          .phase_clock = this};
}

void Plan::create() {
  destroy();
  const assay_problem problem = staged_.buffers().view(Visibility::shapes);
  const assay_call creation = call(problem, nullptr);
  const CaseThreads threads(staged_.threads());
  if (variant_.create != nullptr) call_plugin(variant_.create, &creation, &handle_);
  created_ = true;
}

void Plan::destroy() {
  if (created_ && variant_.destroy != nullptr) variant_.destroy(handle_);
  created_ = false;
}

void Plan::enqueue(decltype(assay_variant::run) step, Visibility visibility, void* workspace) {
  const CaseThreads threads(staged_.threads(), in_python_);
  const assay_problem problem = staged_.buffers().view(visibility);
  const assay_call arguments = call(problem, workspace);
  call_plugin(step, handle_, &arguments);
}

void Plan::prepare(void* workspace) {
  if (has_prepare()) enqueue(variant_.prepare, Visibility::plan_inputs, workspace);
}

void Plan::run(void* workspace) { enqueue(variant_.run, Visibility::everything, workspace); }

Phases Plan::time_phases(void* workspace) {
  std::vector<std::string> names;
  const std::vector<double> laps = staged_.device().laps_ms([&](const Device::Work& lap) {
    const std::shared_ptr<void> forget(nullptr, [&](void*) { on_phase_ = nullptr; });
    on_phase_ = [&](const char* name) {
      names.emplace_back(name);
      lap();
    };
    run(workspace);
  });
  Phases phases;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto known = std::ranges::find(phases, names[i], &Phases::value_type::first);
    (known != phases.end() ? *known : phases.emplace_back(names[i], 0)).second += laps[i];
  }
  return phases;
}

}  // namespace assay
