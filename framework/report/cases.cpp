#include "report/cases.hpp"

#include "base/text.hpp"
#include "model/detectors.hpp"
#include "model/plugin_info.hpp"

namespace assay {
namespace {

std::vector<std::string> parts_of(const CaseResult& result) {
  std::vector<std::string> parts = words(result.label);
  for (const InputRecord& input : result.inputs) parts.push_back(input.role + ":" + input.file);
  return parts;
}

}  // namespace

std::vector<Cases> timed_jobs(const Results& results) {
  std::map<std::pair<std::string, std::string>, Cases> by_job;
  for (const CaseResult& result : results.cases) {
    if (result.timed) by_job[{result.operation, result.device}].push_back(&result);
  }
  std::vector<Cases> jobs;
  jobs.reserve(by_job.size());
  for (auto& [job, cases] : by_job) jobs.push_back(std::move(cases));
  return jobs;
}

std::vector<Cases> cases_in(const Results& results, const CaseGroup& group) {
  std::vector<Cases> by_device;
  for (const CaseResult& result : results.cases) {
    if (!contains(result.groups, group.name) || !results.devices.contains(result.device)) continue;
    if (by_device.empty() || by_device.back()[0]->device != result.device) by_device.emplace_back();
    by_device.back().push_back(&result);
  }
  return by_device;
}

std::vector<std::string> variants_in(const Cases& cases) {
  std::vector<std::string> names;
  for (const CaseResult* result : cases) {
    for (const VariantResult& entry : result->entries) {
      if (!contains(names, entry.variant)) names.push_back(entry.variant);
    }
  }
  return names;
}

std::string short_name(const std::string& variant) { return variant.substr(variant.find('/') + 1); }

std::string full_name(const CaseResult& result) { return join(parts_of(result), " "); }

CaseNames::CaseNames(const Cases& cases) {
  if (cases.empty()) return;
  const std::vector<std::string> first = shared_ = parts_of(*cases[0]);
  for (const CaseResult* result : cases) {
    const std::vector<std::string> parts = parts_of(*result);
    std::erase_if(shared_, [&](const std::string& part) { return !contains(parts, part); });
    differ_ = differ_ || parts != first;
  }
}

std::string CaseNames::shared() const { return join(shared_, " "); }

std::string CaseNames::own(const CaseResult& result) const {
  std::vector<std::string> parts = parts_of(result);
  std::erase_if(parts, [&](const std::string& part) { return contains(shared_, part); });
  return parts.empty() && differ_ ? "defaults" : join(parts, " ");
}

std::string failure_text(const Results& results, const std::string& variant) {
  for (const CaseResult& result : results.cases) {
    const VariantResult* entry = result.entry(variant);
    if (entry == nullptr || !is_failure(entry->outcome)) continue;
    return name_of(entry->outcome) + (" at " + full_name(result) + ".") +
           (entry->shrunk_label.empty()
                ? ""
                : " The smallest failing case found is " + entry->shrunk_label + ".");
  }
  return "";
}

std::string first_line(const std::string& reason) { return reason.substr(0, reason.find('\n')); }

void write_further_lines(Document& document, const std::string& reason) {
  const std::size_t end = reason.find('\n');
  if (end != std::string::npos) document.listing(reason.substr(end + 1));
}

std::string repeat_command(const Results& results, const CaseResult& result,
                           const VariantResult& entry) {
  const std::string& variant = entry.variant;
  std::string command = entry.detector == detector::timed_output ? "assay bench " : "assay check ";
  const VariantRecord& record = *find_by_name(results.variants, variant);
  const bool has_no_alias = record.has("python") && !record.build_of.empty();
  command += shell_quoted(has_no_alias ? record.build_of : variant);
  if (contains(detector::sanitizers, entry.detector)) command += " --sanitize";
  for (const std::string& plugin : record.plugins) command += " --plugin " + shell_quoted(plugin);
  for (const std::string& setting :
       words(entry.shrunk_label.empty() ? result.label : entry.shrunk_label))
    command += " --set " + shell_quoted(setting);
  for (const InputRecord& input : result.inputs) {
    command += " --input " + shell_quoted(input.role + "=" + input.file);
    if (!input.header.empty())
      command += " --header " + shell_quoted(input.role + "=" + input.header);
  }
  return command + " --seed " + std::to_string(results.seed + entry.failed_draw);
}

}  // namespace assay
