// A variant's runs on a staged case, and the detectors that look at every run.
#pragma once

#include "worker/check/plan.hpp"

namespace assay {

/// A range of unmapped addresses, and the message to report if the variant accesses it.
struct GuardPage {
  std::span<const std::byte> addresses;
  std::string meaning;
};

/// Is called before each step, so that a crash is attributed to the right detector.
using Announce = std::function<void(const Step&, const std::vector<GuardPage>&)>;

/// Read as floating-point numbers, these byte patterns are NaN, a huge value and its negative.
inline constexpr int poisons[] = {0xff, 0x5a, 0xda};

/// The methods throw a Violation when a detector finds one.
class Trial {
 public:
  /// The workspace has exactly the size that the variant declared.
  Trial(StagedCase& staged, Plan& plan, Announce announce);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  /// Loads the inputs. Any failure before the next step is attributed to this step.
  void begin(const Step& step, std::size_t draw = 0, Placement placement = Placement::ordinary,
             bool skewed = false);

  GuardedBuffer& workspace() { return workspace_; }
  // These two enqueue work and do not wait for it.
  void prepare() { plan_.prepare(workspace_.data()); }
  void run() { plan_.run(workspace_.data()); }

  /// Waits for the work, checks settings, canaries and inputs, and returns the outputs' checksum.
  std::uint64_t inspect_side_effects();
  /// Also judges the outputs, and compares them with earlier runs if the variant is deterministic.
  void inspect();

  const Step& step() const { return step_; }

  // These return the maximum over all runs so far.
  double error_share() const { return error_share_; }
  double relative_error() const { return relative_error_; }

 private:
  [[noreturn]] void fail(Violation violation) const;

  StagedCase& staged_;
  Plan& plan_;
  Announce announce_;
  GuardedBuffer workspace_;
  Step step_;
  Setup setup_;
  double error_share_ = 0;
  double relative_error_ = 0;
  std::map<std::size_t, std::uint64_t> bits_of_draw_;
};

}  // namespace assay
