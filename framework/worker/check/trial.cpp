#include "worker/check/trial.hpp"

namespace assay {
namespace {

constexpr std::size_t workspace_alignment = 256;

std::uint64_t checked_workspace_bytes(Device& device, const Plan& plan) {
  require_memory(device, plan.workspace_bytes(), "the workspace");
  return plan.workspace_bytes();
}

}  // namespace

Trial::Trial(StagedCase& staged, Plan& plan, Announce announce)
    : staged_(staged),
      plan_(plan),
      announce_(std::move(announce)),
      workspace_(staged.device(), checked_workspace_bytes(staged.device(), plan)) {}

void Trial::begin(const Step& step, std::size_t draw, Placement placement, bool skewed) {
  step_ = step;
  setup_ = {.draw = draw,
            .placement = placement,
            .alignment = plan_.alignment(),
            .from_copies = true,
            .skewed = skewed};
  workspace_.place(placement, workspace_alignment);
  staged_.load(setup_);

  std::vector<GuardPage> guard_pages;
  const auto add = [&](const GuardedBuffer& buffer, const std::string& name) {
    if (buffer.guard_page().empty()) return;
    const char* where =
        placement == Placement::after_guard_page ? "before the start" : "past the end";
    guard_pages.push_back({buffer.guard_page(), concat("read or wrote ", where, " of ", name)});
  };
  add(workspace_, "its workspace");
  for (const Slot& slot : staged_.buffers().slots())
    add(*slot.memory, std::string("'") + slot.shape.name + "'");
  announce_(step, guard_pages);
}

void Trial::fail(Violation violation) const {
  violation.reason = step_.in_context(violation.reason);
  throw std::move(violation);
}

std::uint64_t Trial::inspect_side_effects() {
  staged_.device().synchronise();
  if (const auto changed = staged_.device().changed_setting())
    fail({detector::settings, *changed, true});
  const Inspection inspection = staged_.buffers().inspect(workspace_);
  if (inspection.stray_write) fail(*inspection.stray_write);
  return inspection.output_checksum;
}

void Trial::inspect() {
  const std::uint64_t checksum = inspect_side_effects();
  const Judgement judgement = staged_.judge(plan_.accuracy(), checksum);
  error_share_ = std::max(error_share_, judgement.error_share);
  relative_error_ = std::max(relative_error_, judgement.relative_error);
  if (!judgement.passed)
    fail({step_.detector.empty() ? detector::judge : step_.detector, judgement.reason});

  // A different alignment may change the order of summation.
  if (!plan_.has(ASSAY_DETERMINISTIC) || setup_.placement != Placement::ordinary) return;
  const std::uint64_t bits = staged_.buffers().checksum_if_partly_used().value_or(checksum);
  if (bits_of_draw_.try_emplace(setup_.draw, bits).first->second != bits) {
    fail({detector::determinism, "claims to be deterministic, but the same input gave other bits"});
  }
}

}  // namespace assay
