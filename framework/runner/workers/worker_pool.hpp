// The evaluator that runs variants, in worker processes.
#pragma once

#include "runner/evaluator.hpp"
#include "runner/workers/history.hpp"
#include "runner/workers/rehearsal.hpp"

namespace assay {

/// A variant's result on the user's data.
struct Applied {
  Array result;
  VariantResult entry;
  std::string unjudged;  ///< Why the result was not judged; empty if it was.
};

/// A crash or a time-out counts only if it happens again, with the variant alone in a new worker.
///
/// Variants share a worker, and so its buffers, unless they link different builds of one library:
/// the loader would give both the build that came first.
class WorkerPool final : public Evaluator {
 public:
  WorkerPool(const std::string& device, const std::vector<SelectedVariant>& variants,
             WorkerOptions options);

  std::string unavailable() const override { return unavailable_; }
  DeviceFacts describe_device(bool with_ceilings) override;
  bool supports(const PlannedCase& planned, const SelectedVariant& variant) override;
  Evaluation check(const PlannedCase& planned, const SelectedVariant& variant,
                   Effort effort) override;
  void rehearse(const PlannedCase& planned, const SelectedVariant& variant) override;
  Evaluation sample(const PlannedCase& planned, const SelectedVariant& variant,
                    Timing timing) override;
  ClockReading read_clock() override;
  double now_s() const override;
  void restart() override;

  /// Runs the variant once. With `judged`, the reference and the judge each get one time-out.
  Applied apply(const CaseSpec& spec, const SelectedVariant& variant, bool judged);
  /// Like restart, but lets the workers exit normally.
  void retire();

 private:
  void assign_workers(const std::string& device, const std::vector<SelectedVariant>& variants);
  /// Runs `task`, confirms any failure of it, and records that failure in `entry`.
  void attempt(const SelectedVariant& variant, VariantResult& entry,
               const std::function<void(WorkerClient&)>& task);
  Evaluation evaluate(const SelectedVariant& variant, const Task& task);

  WorkerOptions options_;
  std::string device_;
  History history_;
  std::optional<Rehearsal> rehearsal_;
  std::vector<WorkerClient> workers_;
  std::map<std::string, std::size_t> worker_of_file_;  ///< Any other file uses the first worker.
  std::string unavailable_;
  WorkerClient* last_worker_ = nullptr;
};

}  // namespace assay
