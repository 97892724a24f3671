#include "worker/supervisor.hpp"

#include "worker/protocol.hpp"

#include <limits>

namespace assay {

Supervisor::Supervisor(DeviceSpec device, double timeout_s)
    : device_(std::move(device)), timeout_s_(timeout_s) {}

Json Supervisor::ask(Json request, std::optional<double> timeout_s) {
  if (!process_) process_ = std::make_unique<WorkerProcess>();
  request["device"] = device_;
  Deadline deadline;
  if (timeout_s) {
    deadline = std::chrono::steady_clock::now() +
               std::chrono::microseconds(static_cast<std::int64_t>(*timeout_s * 1e6));
  }

  Json answer;
  try {
    process_->channel().send(request);
    answer = process_->channel().receive(deadline);
  } catch (const ChannelFault& fault) {
    const std::string ending = process_->end();
    dismiss();
    if (fault.timed_out) {
      throw Error(status_timed_out,
                  concat("no answer in ", timeout_s.value_or(0), " s (see --timeout)"));
    }
    throw Error(ASSAY_FAILED, "the worker " + ending);
  }

  const assay_status status = answer.value("status", assay_status{ASSAY_FAILED});
  if (status == ASSAY_OK) return std::move(answer["value"]);
  if (status != ASSAY_UNSUPPORTED && status != ASSAY_UNAVAILABLE) dismiss();
  throw Error(status, answer.value("message", "the worker's answer made no sense"));
}

PluginInfo Supervisor::probe(const std::string& file) {
  // Loading is slow on a network disk, however short the user's time-out for kernels is.
  return ask({{"do", "probe"}, {"file", file}}, std::max(timeout_s_, 10.0));
}

DeviceFacts Supervisor::describe_device(bool with_ceilings) {
  return ask({{"do", "describe device"}, {"ceilings", with_ceilings}});
}

CaseInfo Supervisor::describe_case(const CaseSpec& spec) {
  return ask({{"do", "describe case"}, {"case", spec}});
}

void Supervisor::open(const CaseSpec& spec) { ask({{"do", "open"}, {"case", spec}}); }

void Supervisor::require_support(const VariantSpec& variant) {
  ask({{"do", "support"}, {"variant", variant}}, timeout_s_);
}

Transfers Supervisor::stage(bool with_reference, bool time_transfers) {
  return ask({{"do", "stage"}, {"reference", with_reference}, {"transfers", time_transfers}});
}

Entry Supervisor::check(const VariantSpec& variant) {
  const Checked checked = ask({{"do", "check"}, {"variant", variant}}, timeout_s_);
  if (checked.spoiled) dismiss();
  return checked.entry;
}

Sample Supervisor::sample(const VariantSpec& variant, Timing timing) {
  return ask({{"do", "sample"}, {"variant", variant}, {"timing", timing}}, timeout_s_);
}

Array Supervisor::apply(const VariantSpec& variant) {
  const Json header = ask({{"do", "apply"}, {"variant", variant}}, timeout_s_);
  try {
    return {header.at("type"), header.at("shape"),
            process_->channel().receive_bytes(std::numeric_limits<std::size_t>::max(), {})};
  } catch (const ChannelFault&) {
    throw Error(ASSAY_FAILED, "the worker " + process_->end());
  }
}

}  // namespace assay
