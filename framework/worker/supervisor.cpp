#include "worker/supervisor.hpp"

#include "results/detectors.hpp"
#include "worker/protocol.hpp"

#include <limits>

namespace assay {

Supervisor::Supervisor(DeviceSpec device, double timeout_s, std::vector<std::string> launcher)
    : device_(std::move(device)), timeout_s_(timeout_s), launcher_(std::move(launcher)) {}

Json Supervisor::ask(Json request, std::optional<double> timeout_s) {
  if (!process_) process_ = std::make_unique<WorkerProcess>(launcher_);
  request["device"] = device_;

  Step step;
  const auto failure = [&](assay_status status, const std::string& reason, const char* by) {
    const bool explained = !step.detector.empty() && status != status_timed_out;
    return WorkerError(status, step.in_context(reason), explained ? step.detector : by);
  };
  Json answer;
  try {
    process_->channel().send(request);
    for (;;) {
      answer = process_->channel().receive(process_->patience(timeout_s));
      if (!answer.contains("step")) break;
      step = answer["step"];
    }
  } catch (const ChannelFault& fault) {
    if (!launcher_.empty() && !fault.timed_out) process_->await(timeout_s_);
    const std::string ending = process_->end();
    dismiss();
    if (fault.timed_out) {
      throw failure(status_timed_out,
                    concat("no answer in ", timeout_s.value_or(0), " s (see --timeout)"),
                    detector::watchdog);
    }
    throw failure(ASSAY_FAILED, "the worker " + ending, detector::worker);
  }

  const assay_status status = answer.value("status", assay_status{ASSAY_FAILED});
  if (status == ASSAY_OK) return std::move(answer["value"]);
  if (status != ASSAY_UNSUPPORTED && status != ASSAY_UNAVAILABLE)
    launcher_.empty() ? dismiss() : retire();
  throw failure(status, answer.value("message", "the worker's answer made no sense"),
                detector::status);
}

void Supervisor::retire() {
  if (!process_) return;
  try {
    process_->channel().send({{"do", "leave"}});
  } catch (const ChannelFault&) {  // It has left already.
  }
  process_->await(timeout_s_);
  dismiss();
}

PluginInfo Supervisor::probe(const std::string& file) {
  // Loading is slow on a network disk, however short the user's time-out for kernels is.
  return ask({{"do", "probe"}, {"file", file}}, std::max(timeout_s_, 10.0));
}

std::vector<std::string> Supervisor::libraries_of(const std::string& plugin) {
  dismiss();
  return probe(plugin).libraries;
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

Transfers Supervisor::stage(Staging staging, std::optional<double> timeout_s) {
  return ask({{"do", "stage"}, {"staging", staging}}, timeout_s);
}

Entry Supervisor::entry_of(const Checked& checked) {
  if (checked.spoiled) dismiss();
  return checked.entry;
}

Entry Supervisor::check(const VariantSpec& variant, double repeat_ms) {
  return entry_of(
      ask({{"do", "check"}, {"variant", variant}, {"repeat_ms", repeat_ms}}, timeout_s_));
}

Entry Supervisor::sample(const VariantSpec& variant, Timing timing) {
  return entry_of(ask({{"do", "sample"}, {"variant", variant}, {"timing", timing}}, timeout_s_));
}

Entry Supervisor::judge(const VariantSpec& variant) {
  return ask({{"do", "judge"}, {"variant", variant}}, timeout_s_);
}

Array Supervisor::apply(const VariantSpec& variant) {
  const Json header = ask({{"do", "apply"}, {"variant", variant}}, timeout_s_);
  try {
    return {header.at("type"), header.at("shape"),
            process_->channel().receive_bytes(std::numeric_limits<std::size_t>::max(),
                                              process_->patience({})),
            header.at("axes")};
  } catch (const ChannelFault&) {
    const std::string ending = process_->end();
    dismiss();
    throw WorkerError(ASSAY_FAILED, "the worker " + ending, detector::worker);
  }
}

}  // namespace assay
