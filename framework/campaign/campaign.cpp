#include "campaign/campaign.hpp"

#include "campaign/field_check.hpp"
#include "campaign/resume.hpp"
#include "campaign/sanitize.hpp"
#include "campaign/shrink.hpp"
#include "io/files.hpp"
#include "io/output.hpp"
#include "results/results_file.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace assay {
namespace {

/// Beyond this much time in checkpoints, one begins only so many times its own length after the
/// last.
constexpr std::chrono::milliseconds free_saving{500};
constexpr int checkpoint_period = 20;

bool lacks_samples(const CaseResult& result) {
  return result.timed && std::ranges::any_of(result.entries, [](const Entry& entry) {
           return entry.outcome == Outcome::passed && entry.samples.empty();
         });
}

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
      settings_(std::move(settings)),
      results_file_(std::move(results_file)),
      keeps_earlier_file_(holds_data(results_file_)),
      plugin_files_(fields_) {
  if (!results_file_.empty()) record_dependencies(fields_, settings_.timeout_s);
  for (const Field& field : fields_) {
    for (const Contestant& contestant : field.contestants)
      results_.variants.push_back(contestant.record);
  }
}

void Campaign::resume() {
  if (!holds_data(results_file_)) return;
  const Results earlier = read_results(results_file_);
  require_same_run(earlier, results_, fields_);
  keeps_earlier_file_ = false;
  results_.date = earlier.date;
  results_.devices = earlier.devices;
  results_.cases = earlier.cases;
  results_.sanitized_by = earlier.sanitized_by;
  auto done = results_.cases.begin();
  for (const Field& field : fields_) {
    for (const ScheduledCase& scheduled : field.cases) {
      if (done != results_.cases.end())
        done++->inputs = scheduled.blank.inputs;  // With their paths.
    }
  }
}

void Campaign::run(const Timer& timer) {
  const std::string sanitizer = results_.sanitized ? find_sanitizer() : "";
  double weight = 0;
  for (const Field& field : fields_) {
    for (const ScheduledCase& scheduled : field.cases) weight += weight_of(scheduled);
  }
  Progress progress(weight);
  std::size_t first = 0;
  for (const Field& field : fields_) {
    run_field(field, first, timer, progress);
    if (results_.sanitized && field.device != cpu_device) {
      sanitize(sanitizer, field, settings_,
               std::span(results_.cases).subspan(first, field.cases.size()), results_.sanitized_by,
               [&](const std::string& step) {
                 save();  // A step can take minutes.
                 progress.show(1, step);
               });
    }
    first += field.cases.size();
  }
}

void Campaign::note_device(Lab& lab, const Field& field) {
  const auto known = results_.devices.find(field.device);
  if (known != results_.devices.end()) {
    const std::string here =
        lab.unavailable().empty() ? lab.describe_device(false).model : lab.unavailable();
    if (here != known->second.model)
      invalid("the run began on ", known->second.model, ", and here there is ", here);
  } else if (lab.unavailable().empty()) {
    const bool timed = std::any_of(field.cases.begin(), field.cases.end(),
                                   [](const ScheduledCase& c) { return c.blank.timed; });
    results_.devices[field.device] = lab.describe_device(timed);
  }
}

void Campaign::run_field(const Field& field, std::size_t first, const Timer& timer,
                         Progress& progress) {
  Lab lab(field, settings_);
  note_device(lab, field);
  save();

  FieldCheck check(lab, field);
  for (std::size_t i = 0; i < field.cases.size(); ++i) {
    const ScheduledCase& scheduled = field.cases[i];
    progress.begin(weight_of(scheduled));
    const bool resumed = first + i < results_.cases.size();
    CaseResult result = resumed ? results_.cases[first + i] : scheduled.blank;
    check.complete(scheduled.spec, result, [&](const std::string& variant) {
      progress.show(0, variant + " on " + result.label);
    });
    if (!resumed) result.wall_clock = result.timed && needs_wall_clock(field, result);
    if (timer && lacks_samples(result)) timer(lab, field, scheduled.spec, result, progress);
    (resumed ? results_.cases[first + i] : results_.cases.emplace_back()) = result;
    if (!resumed) checkpoint();
  }
  shrink_failures(lab, field, std::span(results_.cases).subspan(first, field.cases.size()),
                  progress);
}

/// The first of each variant.
void Campaign::shrink_failures(Lab& lab, const Field& field, std::span<CaseResult> results,
                               Progress& progress) {
  for (std::size_t i = 0; i < field.contestants.size(); ++i) {
    const auto failed = std::ranges::find_if(
        results, [&](const CaseResult& result) { return is_failure(result.entries[i].outcome); });
    if (failed == results.end() || !failed->entries[i].shrunk_label.empty()) continue;
    progress.show(1, "shrinking a failure of " + failed->entries[i].variant);
    shrink(lab, field, field.cases[failed - results.begin()], field.contestants[i],
           failed->entries[i]);
  }
}

void Campaign::save() {
  plugin_files_.require_unchanged();
  if (keeps_earlier_file_ && !has_results(results_)) return;
  keeps_earlier_file_ = false;
  if (!results_file_.empty()) write_results(results_file_, without_private_paths(results_));
}

void Campaign::checkpoint() {
  const auto start = std::chrono::steady_clock::now();
  if (saving_ > free_saving && start < next_checkpoint_) return;
  save();
  const auto cost = std::chrono::steady_clock::now() - start;
  saving_ += cost;
  next_checkpoint_ = start + cost * checkpoint_period;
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
