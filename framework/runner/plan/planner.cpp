#include "runner/plan/planner.hpp"

#include "arrays/array.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/sweep.hpp"

#include <boost/crc.hpp>

namespace assay {
namespace {

std::string default_suite(const OperationInfo& operation, const std::string& device, bool timed) {
  const auto has = [&](const char* name) {
    return find_by_name(operation.suites, name) != nullptr;
  };
  if (!timed) return has("quick") ? "quick" : "";
  if (device == cpu_device && has("speed-cpu")) return "speed-cpu";
  return has("speed") ? "speed" : "";
}

/// An empty name gives one sweep that sets nothing.
std::vector<Sweep> suite_sweeps(const OperationInfo& operation, const std::string& name) {
  if (name.empty()) return {Sweep{}};
  const SuiteInfo* suite = find_by_name(operation.suites, name);
  if (suite == nullptr) unknown(operation.name + " suite", name, names_of(operation.suites));
  std::vector<Sweep> sweeps;
  for (const std::string& line : split(suite->cases, '\n')) {
    if (!words(line).empty()) sweeps.push_back(parse_sweep(words(line)));
  }
  return sweeps;
}

/// Every operation takes `threads`, which is Assay's to apply. Returns 0 if it is not set.
int take_threads(Settings& settings) {
  const auto given = settings.extract("threads");
  if (given.empty()) return 0;
  const std::int64_t threads = std::get<std::int64_t>(given.mapped());
  if (threads < 1 || threads > 1024) invalid("threads=", threads, ": needs 1 to 1024");
  return static_cast<int>(threads);
}

}  // namespace

void require_few_cases(const OperationInfo& operation, const std::vector<CaseChoice>& choices) {
  double count = 0;
  for (const CaseChoice& choice : choices) {
    for (const Sweep& sweep : suite_sweeps(operation, choice.suite)) {
      double combinations = 1;
      for (const Assignment& list : overridden(sweep, parse_sweep(choice.settings)))
        combinations *= static_cast<double>(list.values.size());
      count += std::min<double>(combinations, max_combinations);  // `expand` reports any excess.
    }
  }
  if (count > max_cases) invalid("there are over ", max_cases, " cases, the limit for one run");
}

Shards keep_shard(std::vector<Job>& jobs, int index, int count) {
  boost::crc_32_type all_keys;
  int place = 0;
  for (Job& job : jobs) {
    for (PlannedCase& planned : job.cases) {
      planned.result.place = ++place;
      const std::string key = planned.result.key() + "\n";
      all_keys.process_bytes(key.data(), key.size());
    }
    std::erase_if(job.cases,
                  [&](const PlannedCase& c) { return (c.result.place - 1) % count != index - 1; });
  }
  return {.count = count, .held = {index}, .schedule = all_keys.checksum()};
}

void Planner::add_cases(Job& job, CaseChoice choice, bool timed, const std::string& group) {
  const OperationInfo& operation = *job.operation;
  const bool named = !choice.settings.empty() || !choice.inputs.empty();
  if (!choice.names_cases()) choice.suite = default_suite(operation, job.device, timed);
  const Sweep overrides = parse_sweep(choice.settings);
  CaseSpec spec{.operation_file = operation.file,
                .companion_file = operation.companion_file,
                .seed = choice.seed,
                .inputs = choice.inputs.by_role(operation)};
  std::vector<ParameterInfo> parameters = operation.parameters;
  const bool sets_threads = find_by_name(parameters, "threads") == nullptr;
  if (sets_threads) parameters.push_back({.name = "threads", .kind = ASSAY_INTEGER});
  for (const Sweep& sweep : suite_sweeps(operation, choice.suite)) {
    for (Settings& settings :
         expand(overridden(sweep, overrides), parameters, operation.name + " parameter")) {
      spec.threads = sets_threads ? take_threads(settings) : 0;
      spec.settings = std::move(settings);
      PlannedCase planned = plan(job, spec, timed);
      planned.named = named;
      const auto [place, is_new] = places_.emplace(planned.result.key(), job.cases.size());
      if (is_new) job.cases.push_back(std::move(planned));
      auto& groups = job.cases[place->second].result.groups;
      if (!group.empty() && !contains(groups, group)) groups.push_back(group);
    }
  }
}

PlannedCase Planner::plan(const Job& job, const CaseSpec& spec, bool timed, bool by_companion) {
  const OperationInfo& operation = *job.operation;
  CaseInfo info = describe(operation, spec, by_companion, timed && job.tunes);
  if (spec.threads > 0) info.label += concat(" threads=", spec.threads);
  CaseResult pending{.operation = operation.name,
                     .device = job.device,
                     .label = info.label,
                     .settings = settings_of(info.label, operation.parameters),
                     .timed = timed,
                     .unit = operation.unit,
                     .work = info.work,
                     .traits = std::move(info.traits),
                     .buffer_bytes = timed ? info.buffer_bytes : 0};
  for (const auto& [role, input] : spec.inputs) {
    const InputInfo& read = info.inputs.at(role);
    std::string& hash = hashes_[input.path];
    if (hash.empty()) {
      hash = file_hash(files_of(input.path)[0]);
      if (!read.note.empty()) observer_.message(input.name + ": " + read.note);
    }
    pending.inputs.push_back({role, input.name, hash, read.shape, input.header});
  }
  return {spec, std::move(pending), info.cost};
}

CaseInfo Planner::describe(const OperationInfo& operation, const CaseSpec& spec, bool by_companion,
                           bool with_traits) {
  try {
    return worker_.describe_case(spec, by_companion, with_traits);
  } catch (const Error& error) {
    std::vector<std::string> files;
    files.reserve(spec.inputs.size());
    for (const auto& [role, input] : spec.inputs) files.push_back(input.name);
    const std::string what = error.what();
    const bool names_a_file = std::any_of(files.begin(), files.end(), [&](const std::string& file) {
      return what.find(file) != std::string::npos;
    });
    const std::string on = files.empty() || names_a_file ? "" : " on " + in_prose(files);
    throw Error(error.status(), concat(operation.name, on, ": ", what));
  }
}

}  // namespace assay
