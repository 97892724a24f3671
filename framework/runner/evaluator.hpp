// The one way in which the stages find out anything about a variant.
#pragma once

#include "runner/plan/run_plan.hpp"

#include <functional>
#include <memory>

namespace assay {

struct Evaluation {
  /// Returns the variant's entry for the case's results.
  VariantResult entry(const PlannedCase& planned, const SelectedVariant& variant) const {
    VariantResult named = result;
    named.variant = variant.record.name;
    if (!planned.result.timed) named.create_ms = 0;
    return named;
  }

  VariantResult result;  ///< Its `variant` is not filled in. A sample that passed has one time.
  std::optional<Transfers> transfers;
  double cost_s = 0;  ///< How long the evaluation took, with all its overhead.
};

/// Evaluates the variants of one job. Whatever a variant does becomes an outcome. A call throws
/// only if the operation itself fails.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Returns why the device cannot be used, or nothing if it can.
  virtual std::string unavailable() const = 0;
  virtual DeviceFacts describe_device(bool with_ceilings) = 0;

  /// Whether the variant would run the case. It is quick, and false where the device cannot be
  /// used.
  virtual bool supports(const PlannedCase& planned, const SelectedVariant& variant) = 0;
  virtual Evaluation check(const PlannedCase& planned, const SelectedVariant& variant,
                           Effort effort) = 0;
  /// Says that the case will be checked later, so that its plan's kernels can be compiled
  /// meanwhile. That ends before the next check or sample begins.
  virtual void rehearse(const PlannedCase& planned, const SelectedVariant& variant) = 0;
  /// Times one prepare and one run, on the inputs of a round.
  virtual Evaluation sample(const PlannedCase& planned, const SelectedVariant& variant,
                            Timing timing) = 0;
  /// Reads the device's clock as it is now.
  virtual ClockReading read_clock() = 0;
  /// Returns the seconds since some fixed moment. Every budget is measured by this.
  virtual double now_s() const = 0;
  /// Makes later evaluations independent of the earlier ones, by starting new processes.
  virtual void restart() = 0;

  /// Checks the variant, and returns its entry for the case's results.
  VariantResult entry_for(const PlannedCase& planned, const SelectedVariant& variant,
                          Effort effort) {
    return check(planned, variant, effort).entry(planned, variant);
  }
};

using EvaluatorFactory = std::function<std::unique_ptr<Evaluator>(const Job&)>;

}  // namespace assay
