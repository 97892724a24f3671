// Sends requests to a worker, and replaces it when it dies or hangs. It never touches CUDA itself.
#pragma once

#include "arrays/array.hpp"
#include "model/plugin_info.hpp"
#include "protocol/messages.hpp"
#include "runner/workers/process.hpp"

#include <assay/error.hpp>

#include <memory>

namespace assay {

/// A status of the framework's own: the worker did not answer in time.
inline constexpr assay_status status_timed_out = -1;

/// What went wrong in a worker, and what caught it.
class WorkerError : public Error {
 public:
  WorkerError(assay_status status, const std::string& message, std::string by)
      : Error(status, message), detector(std::move(by)) {}
  std::string detector;
};

struct WorkerOptions {
  std::string program;
  int gpu = 0;
  double timeout_s = 60;              ///< The limit per step that runs a variant's code.
  std::vector<std::string> launcher;  ///< A tool and its arguments, to run the worker under.

  // With plugins in Python, `program` is a script.
  std::string interpreter;
  std::string heap_meter;
};

/// Every call throws WorkerError with the worker's status, or ASSAY_FAILED if the worker died.
/// After a failure or a time-out the next call gets a new worker, since a fault corrupts a CUDA
/// context.
class WorkerClient {
 public:
  explicit WorkerClient(WorkerOptions options, std::string device = cpu_device)
      : options_(std::move(options)), device_(std::move(device)) {}

  PluginInfo probe(const std::string& file);
  /// Returns the shared objects that loading the plugin brings into a new worker.
  std::vector<std::string> libraries_of(const std::string& plugin);
  DeviceFacts describe_device(bool with_ceilings);
  ClockReading read_clock();
  /// Validates a case. Needs no device.
  CaseInfo describe_case(const CaseSpec& spec, bool by_companion, bool with_traits);

  /// Makes a case the current one, with nothing allocated yet.
  void open(const CaseSpec& spec);
  /// Throws ASSAY_UNSUPPORTED if the variant does not support the current case.
  void require_support(const VariantSpec& variant);
  /// Creates the variant's plan for the current case, which needs no buffers.
  void create_plan(const VariantSpec& variant);
  /// Allocates and fills the current case's buffers, unless that is done.
  Transfers stage(Staging staging, std::optional<double> timeout_s = {});

  // These need a staged case.
  VariantResult check(const VariantSpec& variant, Effort effort);
  /// The result holds either one sample or a failure.
  VariantResult sample(const VariantSpec& variant, Timing timing);
  Array apply(const VariantSpec& variant);
  /// Judges the output of the last `apply`.
  VariantResult judge(const VariantSpec& variant);

  /// Kills the worker. The next call starts a new one.
  void dismiss() {
    process_.reset();
    ++generation_;
  }
  /// Like dismiss, but lets the worker exit normally.
  void retire();
  /// Changes whenever the worker is replaced.
  int generation() const { return generation_; }

 private:
  nlohmann::json ask(nlohmann::json request, std::optional<double> timeout_s = {});
  VariantResult entry_of(const Checked& checked);

  WorkerOptions options_;
  std::string device_;
  std::unique_ptr<WorkerProcess> process_;
  int generation_ = 0;
};

}  // namespace assay
