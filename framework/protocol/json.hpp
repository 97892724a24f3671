// The JSON form of requests and answers.
//
// A request is {"do": verb, ...}. An answer is {"status": 0, "value": ...} or {"status",
// "message"}. Any number of {"step": ...} messages may precede the answer.
#pragma once

#include "model/json.hpp"
#include "protocol/messages.hpp"

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceSpec, kind, gpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputSpec, name, path, header, header_flag)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseSpec, operation_file, companion_file, seed, settings, inputs,
                                   threads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VariantSpec, file, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Staging, references, time_transfers, round_seed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Effort, once, repeat_ms, repeats, slow_ms, reported, misaligned)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, detector, context)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timing, wall_clock, warm_cache, round_seed, judged, split)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputInfo, shape, note)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseInfo, label, work, inputs, cost, buffer_bytes, traits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClockReading, mhz, throttled)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Transfers, upload_ms, download_ms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Checked, entry, worker_tainted)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OptionInfo, name, help, preset, least, most, choices)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VariantInfo, operation, technique, device, idea, accuracy,
                                   properties, options, build)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParameterInfo, name, kind, help, choices, range, preset,
                                   timed_range)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SuiteInfo, name, help, cases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OperationInfo, name, device, summary, unit, accuracies,
                                   usual_accuracy, parameters, inputs, suites)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MemberInfo, name, origin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PluginInfo, variant, operation, members, libraries)

}  // namespace assay
