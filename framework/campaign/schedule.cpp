#include "campaign/schedule.hpp"

#include "campaign/sweep.hpp"
#include "io/array.hpp"
#include "io/files.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace assay {
namespace {

std::string default_suite(const OperationInfo& operation, const std::string& device,
                          Purpose purpose) {
  const auto has = [&](const char* name) {
    return find_by_name(operation.suites, name) != nullptr;
  };
  if (purpose == Purpose::check) return has("quick") ? "quick" : "";
  if (device == cpu_device && has("speed-cpu")) return "speed-cpu";
  return has("speed") ? "speed" : "";
}

/// With no suite, one sweep that sets nothing.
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

}  // namespace

void require_few_cases(const OperationInfo& operation, const std::vector<CaseChoice>& choices) {
  double count = 0;
  for (const CaseChoice& choice : choices) {
    for (const Sweep& sweep : suite_sweeps(operation, choice.suite)) {
      double combinations = 1;
      for (const Assignment& list : overridden(sweep, parse_sweep(choice.settings)))
        combinations *= static_cast<double>(list.values.size());
      count += std::min<double>(combinations, most_combinations);  // More has its own message.
    }
  }
  if (count > most_cases) invalid("there are over ", most_cases, " cases, the limit for one run");
}

void Scheduler::add_cases(Field& field, const OperationInfo& operation, CaseChoice choice,
                          Purpose purpose, const std::string& group) {
  if (choice.is_default()) choice.suite = default_suite(operation, field.device, purpose);
  const Sweep overrides = parse_sweep(choice.settings);
  CaseSpec spec{.operation_file = operation.file,
                .companion_file = operation.companion_file,
                .seed = choice.seed,
                .inputs = choice.inputs.by_role(operation)};
  for (const Sweep& sweep : suite_sweeps(operation, choice.suite)) {
    for (auto& settings : expand(overridden(sweep, overrides), operation.parameters,
                                 operation.name + " parameter")) {
      spec.settings = std::move(settings);
      auto& groups = add_case(field, operation, spec, purpose != Purpose::check).groups;
      if (!group.empty() && !contains(groups, group)) groups.push_back(group);
    }
  }
}

CaseResult& Scheduler::add_case(Field& field, const OperationInfo& operation, const CaseSpec& spec,
                                bool timed) {
  const CaseInfo info = describe(operation, spec);
  for (ScheduledCase& known : field.cases) {
    if (known.blank.label == info.label && known.blank.timed == timed) return known.blank;
  }
  CaseResult blank{.operation = operation.name,
                   .device = field.device,
                   .label = info.label,
                   .timed = timed,
                   .unit = operation.unit,
                   .work = info.work};
  for (const auto& [role, input] : spec.inputs) {
    std::string& hash = hashes_[input.path];
    if (hash.empty()) hash = file_hash(files_of(input.path)[0]);
    const InputInfo& read = info.inputs.at(role);
    blank.inputs.push_back({role, input.name, hash, read.shape, input.header});
    if (!read.note.empty()) field.notes.insert(input.name + ": " + read.note);
  }
  field.cases.push_back({spec, blank});
  return field.cases.back().blank;
}

CaseInfo Scheduler::describe(const OperationInfo& operation, const CaseSpec& spec) {
  try {
    return describer_.describe_case(spec);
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

std::vector<Field> empty_fields(const Registry& registry,
                                const std::vector<Contestant>& contestants) {
  std::vector<Field> fields;
  for (const Contestant& contestant : contestants) {
    auto field = std::find_if(fields.begin(), fields.end(), [&](const Field& known) {
      return same_field(known.contestants[0], contestant);
    });
    if (field == fields.end()) field = fields.insert(field, {.device = contestant.record.device});
    field->contestants.push_back(contestant);
    field->operation = &registry.operation(contestant.record.operation);
  }
  return fields;
}

std::vector<Field> schedule(const Registry& registry, const std::vector<Contestant>& contestants,
                            const CaseChoice& choice, Purpose purpose) {
  std::vector<Field> fields = empty_fields(registry, contestants);
  Scheduler scheduler;
  for (Field& field : fields) {
    const OperationInfo& operation = *field.operation;
    require_few_cases(operation, {choice});
    if (purpose == Purpose::decide) {
      scheduler.add_cases(field, operation, {.seed = choice.seed}, Purpose::check);
    }
    scheduler.add_cases(field, operation, choice, purpose);
  }
  return fields;
}

}  // namespace assay
