#include "campaign/campaign.hpp"

#include "io/files.hpp"
#include "results/results_file.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <set>

namespace assay {
namespace {

/// For the progress bar: a timed case takes far longer than one of a quick suite.
double weight_of(const ScheduledCase& scheduled) { return scheduled.blank.timed ? 200 : 1; }

/// A variant that allocates or synchronises puts its whole race on the wall clock.
bool needs_wall_clock(const Field& field, const CaseResult& checked) {
  return std::any_of(field.contestants.begin(), field.contestants.end(), [&](const Contestant& c) {
    return checked.entry(c.record.name)->outcome == Outcome::passed &&
           (contains(c.record.properties, "allocates") ||
            contains(c.record.properties, "synchronises"));
  });
}

}  // namespace

Campaign::Campaign(std::vector<Field> fields, Results header, LabSettings settings,
                   std::string results_file)
    : fields_(std::move(fields)),
      results_(std::move(header)),
      settings_(settings),
      results_file_(std::move(results_file)) {
  for (const Field& field : fields_) {
    for (const Contestant& contestant : field.contestants)
      results_.variants.push_back(contestant.record);
  }
}

void Campaign::run(const Timer& timer) {
  double weight = 0;
  for (const Field& field : fields_) {
    for (const ScheduledCase& scheduled : field.cases) weight += weight_of(scheduled);
  }
  Progress progress(weight);
  for (const Field& field : fields_) run_field(field, timer, progress);
}

void Campaign::run_field(const Field& field, const Timer& timer, Progress& progress) {
  Lab lab(field, settings_);
  if (lab.unavailable().empty() && !results_.devices.contains(field.device)) {
    const bool timed = std::any_of(field.cases.begin(), field.cases.end(),
                                   [](const ScheduledCase& c) { return c.blank.timed; });
    results_.devices[field.device] = lab.describe_device(timed);
  }

  // A variant that hangs would otherwise cost a whole time-out on every case of a suite.
  std::set<std::string> hung;
  for (const ScheduledCase& scheduled : field.cases) {
    CaseResult result = scheduled.blank;
    progress.begin(weight_of(scheduled));
    for (const Contestant& contestant : field.contestants) {
      const std::string& name = contestant.record.name;
      progress.show(0, name + " on " + result.label);
      if (hung.contains(name) && !result.timed) {
        result.entries.push_back({name, Outcome::not_run, "it timed out on an earlier case"});
        continue;
      }
      lab.check(scheduled.spec, contestant, result);
      if (result.entries.back().outcome == Outcome::timed_out) hung.insert(name);
    }
    result.wall_clock = result.timed && needs_wall_clock(field, result);
    if (result.timed && timer) timer(lab, field, scheduled.spec, result, progress);
    results_.cases.push_back(result);
    save();
  }
}

void Campaign::save() const {
  if (!results_file_.empty()) write_results(results_file_, without_private_paths(results_));
}

const Results& Campaign::finish() {
  results_.complete = true;
  save();
  return results_;
}

Results without_private_paths(Results results) {
  for (VariantRecord& variant : results.variants) {
    for (std::string& argument : variant.plugins) {
      const std::size_t equals = argument.find('=');
      const bool aliased = equals != std::string::npos && is_plain_name(argument.substr(0, equals));
      const std::size_t path = aliased ? equals + 1 : 0;
      argument = argument.substr(0, path) + public_name(argument.substr(path));
    }
  }
  for (CaseResult& result : results.cases) {
    for (InputRecord& input : result.inputs) input.file = public_name(input.file);
  }
  return results;
}

}  // namespace assay
