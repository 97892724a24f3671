// One variant's plan for a staged case. Each call gets only the buffers that it may see.
#pragma once

#include "worker/check/staged_case.hpp"

namespace assay {

class Plan {
 public:
  /// Throws ASSAY_UNSUPPORTED if the variant does not support the case.
  Plan(const VariantSpec& spec, const StagedCase& staged);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  ~Plan() { destroy(); }

  const VariantSpec& spec() const { return spec_; }
  bool has(std::uint64_t property) const { return (variant_.properties & property) != 0; }
  bool in_python() const { return in_python_; }
  bool has_prepare() const { return variant_.prepare != nullptr; }
  const char* accuracy() const { return variant_.accuracy; }
  std::size_t alignment() const { return variant_.alignment; }
  std::uint64_t workspace_bytes() const { return workspace_bytes_; }

  /// Destroys any earlier plan first.
  void create();
  bool created() const { return created_; }
  void destroy();

  // These two enqueue work and do not wait for it.
  void prepare(void* workspace);
  void run(void* workspace);

  /// Whether a run has named a phase.
  bool has_phases() const { return has_phases_; }
  /// Runs it once, and returns the total time of each phase, in the order in which they began.
  Phases time_phases(void* workspace);

 private:
  assay_call call(const assay_problem& problem, void* workspace);
  void enqueue(decltype(assay_variant::run) step, Visibility visibility, void* workspace);

  VariantSpec spec_;
  bool in_python_;
  const StagedCase& staged_;
  assay_variant variant_;
  ProblemBuilder options_;
  std::uint64_t workspace_bytes_ = 0;
  void* handle_ = nullptr;
  bool created_ = false;
  bool has_phases_ = false;
  std::function<void(const char*)> on_phase_;
};

}  // namespace assay
