// Asks a worker to do things, and replaces it when it dies or hangs. It never touches CUDA itself.
#pragma once

#include "io/array.hpp"
#include "registry/descriptions.hpp"
#include "worker/process.hpp"
#include "worker/requests.hpp"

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

/// Every call throws WorkerError with the worker's status, or ASSAY_FAILED if the worker died.
/// After a failure or a time-out the next call gets a new worker, since a fault spoils a CUDA
/// context.
class Supervisor {
 public:
  /// The time-out is for each step that runs a variant's code. See WorkerProcess for the launcher.
  Supervisor(DeviceSpec device, double timeout_s, std::vector<std::string> launcher = {});

  PluginInfo probe(const std::string& file);
  /// The shared objects that loading it brings into a new worker.
  std::vector<std::string> libraries_of(const std::string& plugin);
  DeviceFacts describe_device(bool with_ceilings);
  /// Validates a case. Needs no device.
  CaseInfo describe_case(const CaseSpec& spec);

  /// Makes a case the current one, with nothing allocated yet.
  void open(const CaseSpec& spec);
  /// Throws ASSAY_UNSUPPORTED if the variant does not take the current case.
  void require_support(const VariantSpec& variant);
  /// Allocates and fills the current case's buffers, unless that is done.
  Transfers stage(Staging staging, std::optional<double> timeout_s = {});

  // These need a staged case.
  Entry check(const VariantSpec& variant, double repeat_ms);
  /// The entry has the one sample, or has failed.
  Entry sample(const VariantSpec& variant, Timing timing);
  Array apply(const VariantSpec& variant);
  /// Of what `apply` returned.
  Entry judge(const VariantSpec& variant);

  /// The next call starts a new worker.
  void dismiss() {
    process_.reset();
    ++generation_;
  }
  /// The same, but it lets the worker end by itself.
  void retire();
  /// Changes whenever the worker is replaced.
  int generation() const { return generation_; }

 private:
  nlohmann::json ask(nlohmann::json request, std::optional<double> timeout_s = {});
  Entry entry_of(const Checked& checked);

  DeviceSpec device_;
  double timeout_s_;
  std::vector<std::string> launcher_;
  std::unique_ptr<WorkerProcess> process_;
  int generation_ = 0;
};

}  // namespace assay
