#include "check/checker.hpp"

namespace assay {
namespace {

/// As floating-point numbers, NaN and then something huge.
constexpr int first_poison = 0xff;
constexpr int second_poison = 0x5a;

/// A prepared plan, with a workspace of exactly the size that it declared.
class Trial {
 public:
  Trial(StagedCase& staged, Plan& plan)
      : staged_(staged), plan_(plan), workspace_(staged.device(), affordable_workspace()) {
    workspace_.poison(first_poison);
    create_ms_ = wall_ms([&] {
      plan_.create();
      staged_.device().synchronise();
    });
    plan_.prepare(workspace_.data());
    staged_.device().synchronise();
  }

  double create_ms() const { return create_ms_; }

  /// Says what it wrote that it must not.
  std::optional<std::string> run(int poison) {
    staged_.poison_outputs(poison);
    staged_.restore_inputs();
    plan_.run(workspace_.data());
    staged_.device().synchronise();
    if (const auto where = workspace_.damage()) return "wrote " + *where + " of its workspace";
    return staged_.trespass();
  }

  /// What a new plan holds after a run. The first plan has paid for loading the code by then.
  std::uint64_t held_bytes() {
    plan_.destroy();
    const std::uint64_t before = staged_.device().used_bytes();
    plan_.create();
    plan_.prepare(workspace_.data());
    run(first_poison);
    return std::max(staged_.device().used_bytes(), before) - before;
  }

 private:
  std::uint64_t affordable_workspace() {
    require_memory(staged_.device(), plan_.workspace_bytes(), "the workspace");
    return plan_.workspace_bytes();
  }

  StagedCase& staged_;
  Plan& plan_;
  GuardedBuffer workspace_;
  double create_ms_ = 0;
};

}  // namespace

Checked check(StagedCase& staged, Plan& plan) {
  Trial trial(staged, plan);
  Entry entry{.outcome = Outcome::wrong,
              .workspace_bytes = plan.workspace_bytes(),
              .create_ms = trial.create_ms()};
  std::uint64_t first_bits = 0;
  for (const int poison : {first_poison, second_poison}) {
    const std::string when = poison == first_poison ? "" : "on a second run of one plan, ";
    if (const auto trespass = trial.run(poison)) {
      entry.reason = when + *trespass;
      return {entry, true};
    }
    const Judgement judgement = staged.judge(plan.accuracy());
    entry.error_share = std::max(entry.error_share, judgement.error_share);
    if (!judgement.passed) {
      entry.reason = when + judgement.reason;
      return {entry, false};
    }
    if (!plan.has(ASSAY_DETERMINISTIC)) continue;
    const std::uint64_t bits = staged.output_checksum();
    if (poison == first_poison) first_bits = bits;
    if (bits != first_bits) {
      entry.reason = "claims to be deterministic, but two runs gave different bits";
      return {entry, false};
    }
  }

  if (plan.has(ASSAY_ALLOCATES)) entry.workspace_bytes += trial.held_bytes();
  entry.outcome = Outcome::passed;
  return {entry, false};
}

Array apply(StagedCase& staged, Plan& plan) {
  if (const auto trespass = Trial(staged, plan).run(first_poison))
    throw Error(ASSAY_FAILED, *trespass);
  return staged.result();
}

}  // namespace assay
