#include "worker/check/trial.hpp"

namespace assay {
namespace {

constexpr std::size_t workspace_alignment = 256;

std::uint64_t affordable_workspace(Device& device, const Plan& plan) {
  require_memory(device, plan.workspace_bytes(), "the workspace");
  return plan.workspace_bytes();
}

}  // namespace

Trial::Trial(StagedCase& staged, Plan& plan, Announce announce)
    : staged_(staged),
      plan_(plan),
      announce_(std::move(announce)),
      workspace_(staged.device(), affordable_workspace(staged.device(), plan)) {}

void Trial::begin(const Step& step, std::size_t draw, Placement placement) {
  step_ = step;
  setup_ = {
      .draw = draw, .placement = placement, .alignment = plan_.alignment(), .from_copies = true};
  workspace_.place(placement, workspace_alignment);
  staged_.load(setup_);

  std::vector<GuardPage> fences;
  const auto add = [&](const GuardedBuffer& buffer, const std::string& name) {
    if (buffer.fence().empty()) return;
    const char* where = placement == Placement::after_fence ? "before the start" : "past the end";
    fences.push_back({buffer.fence(), concat("read or wrote ", where, " of ", name)});
  };
  add(workspace_, "its workspace");
  for (const Slot& slot : staged_.buffers().slots())
    add(*slot.memory, std::string("'") + slot.shape.name + "'");
  announce_(step, fences);
}

void Trial::find(Violation finding) const {
  finding.reason = step_.in_context(finding.reason);
  throw std::move(finding);
}

std::uint64_t Trial::inspect_surroundings() {
  staged_.device().synchronise();
  if (const auto changed = staged_.device().changed_setting())
    find({detector::settings, *changed, true});
  const Survey survey = staged_.buffers().survey(workspace_);
  if (survey.stray_write) find(*survey.stray_write);
  return survey.output_checksum;
}

void Trial::inspect() {
  const std::uint64_t checksum = inspect_surroundings();
  const Judgement judgement = staged_.judge(plan_.accuracy(), checksum);
  error_share_ = std::max(error_share_, judgement.error_share);
  relative_error_ = std::max(relative_error_, judgement.relative_error);
  if (!judgement.passed)
    find({step_.detector.empty() ? detector::judge : step_.detector, judgement.reason});

  // Another alignment may mean another order of the sums.
  if (!plan_.has(ASSAY_DETERMINISTIC) || setup_.placement != Placement::ordinary) return;
  const std::uint64_t bits = staged_.buffers().checksum_if_partly_used().value_or(checksum);
  if (bits_of_draw_.try_emplace(setup_.draw, bits).first->second != bits) {
    find({detector::determinism, "claims to be deterministic, but the same input gave other bits"});
  }
}

}  // namespace assay
