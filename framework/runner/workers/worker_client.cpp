#include "runner/workers/worker_client.hpp"

#include "model/detectors.hpp"
#include "protocol/json.hpp"

#include <limits>

namespace assay {

Json WorkerClient::ask(Json request, std::optional<double> timeout_s) {
  if (!process_) {
    std::vector<std::string> command = options_.launcher;
    if (!options_.interpreter.empty()) command.insert(command.end(), {options_.interpreter, "-u"});
    command.push_back(options_.program);
    // A tool may start other programs, which would not inherit the meter's descriptor.
    process_ = std::make_unique<WorkerProcess>(
        command, options_.launcher.empty() ? options_.heap_meter : "");
  }
  request["device"] = DeviceSpec{device_, options_.gpu};

  Step step;
  const auto failure = [&](assay_status status, const std::string& reason, const char* by) {
    const bool explained = !step.detector.empty() && status != status_timed_out;
    return WorkerError(status, step.in_context(reason), explained ? step.detector : by);
  };
  Json answer;
  try {
    process_->channel().send(request);
    for (;;) {
      Patience patience = process_->patience(timeout_s);
      if (request["do"] == "sample") patience.polling = {};  // The timed run may need every core.
      answer = process_->channel().receive(patience);
      if (!answer.contains("step")) break;
      step = answer["step"];
    }
  } catch (const ChannelFault& fault) {
    if (!options_.launcher.empty() && !fault.timed_out) process_->await(options_.timeout_s);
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
  const bool refused_case = status == ASSAY_INVALID && request["do"] == "describe case";
  if (status != ASSAY_UNSUPPORTED && status != ASSAY_UNAVAILABLE && !refused_case)
    options_.launcher.empty() ? dismiss() : retire();
  throw failure(status, answer.value("message", "the worker's answer made no sense"),
                detector::status);
}

void WorkerClient::retire() {
  if (!process_) return;
  try {
    process_->channel().send({{"do", "leave"}});
  } catch (const ChannelFault&) {  // The worker has already exited.
  }
  process_->await(options_.timeout_s);
  dismiss();
}

PluginInfo WorkerClient::probe(const std::string& file) {
  // Loading is slow on a network disk, however short the user's time-out for kernels is.
  return ask({{"do", "probe"}, {"file", file}}, std::max(options_.timeout_s, 10.0));
}

std::vector<std::string> WorkerClient::libraries_of(const std::string& plugin) {
  dismiss();
  return probe(plugin).libraries;
}

DeviceFacts WorkerClient::describe_device(bool with_ceilings) {
  return ask({{"do", "describe device"}, {"ceilings", with_ceilings}});
}

ClockReading WorkerClient::read_clock() { return ask({{"do", "read clock"}}); }

CaseInfo WorkerClient::describe_case(const CaseSpec& spec, bool by_companion, bool with_traits) {
  return ask({{"do", "describe case"},
              {"case", spec},
              {"companion", by_companion},
              {"traits", with_traits}});
}

void WorkerClient::open(const CaseSpec& spec) { ask({{"do", "open"}, {"case", spec}}); }

void WorkerClient::require_support(const VariantSpec& variant) {
  ask({{"do", "support"}, {"variant", variant}}, options_.timeout_s);
}

void WorkerClient::create_plan(const VariantSpec& variant) {
  ask({{"do", "create"}, {"variant", variant}}, options_.timeout_s);
}

Transfers WorkerClient::stage(Staging staging, std::optional<double> timeout_s) {
  return ask({{"do", "stage"}, {"staging", staging}}, timeout_s);
}

VariantResult WorkerClient::entry_of(const Checked& checked) {
  if (checked.worker_tainted) dismiss();
  return checked.entry;
}

VariantResult WorkerClient::check(const VariantSpec& variant, Effort effort) {
  return entry_of(
      ask({{"do", "check"}, {"variant", variant}, {"effort", effort}}, options_.timeout_s));
}

VariantResult WorkerClient::sample(const VariantSpec& variant, Timing timing) {
  return entry_of(
      ask({{"do", "sample"}, {"variant", variant}, {"timing", timing}}, options_.timeout_s));
}

VariantResult WorkerClient::judge(const VariantSpec& variant) {
  return ask({{"do", "judge"}, {"variant", variant}}, options_.timeout_s);
}

Array WorkerClient::apply(const VariantSpec& variant) {
  const Json header = ask({{"do", "apply"}, {"variant", variant}}, options_.timeout_s);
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
