// A variant's runs on a staged case, and the detectors that look at every run.
#pragma once

#include "worker/check/plan.hpp"

namespace assay {

/// Unmapped addresses, and what it means to touch them.
struct GuardPage {
  std::span<const std::byte> addresses;
  std::string meaning;
};

/// Told what is about to be tried, so that a crash can be laid at the right door.
using Announce = std::function<void(const Step&, const std::vector<GuardPage>&)>;

/// As floating-point numbers: NaN, something huge, and its negative.
inline constexpr int poisons[] = {0xff, 0x5a, 0xda};

/// Its calls throw a Violation.
class Trial {
 public:
  /// The workspace has exactly the size that the variant declared.
  Trial(StagedCase& staged, Plan& plan, Announce announce);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  /// Loads the inputs. Whatever goes wrong until the next step is this step's find.
  void begin(const Step& step, std::size_t draw = 0, Placement placement = Placement::ordinary);

  GuardedBuffer& workspace() { return workspace_; }
  // These only enqueue.
  void prepare() { plan_.prepare(workspace_.data()); }
  void run() { plan_.run(workspace_.data()); }

  /// Waits for the work, looks at all but the outputs, and returns their checksum.
  std::uint64_t inspect_surroundings();
  /// Also has the outputs judged, and compares them with earlier ones if they must be the same.
  void inspect();

  // The largest so far.
  double error_share() const { return error_share_; }
  double relative_error() const { return relative_error_; }

 private:
  [[noreturn]] void find(Violation finding) const;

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
