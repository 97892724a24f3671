#include "analysis/status.hpp"

#include "analysis/builds.hpp"
#include "analysis/tuning.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/settings.hpp"

#include <assay/error.hpp>

#include <algorithm>
#include <set>

namespace assay {
namespace {

bool excuses(const KnownFailure& known, const CaseResult& result, const VariantRecord& variant) {
  return matches(known.filter, variant.own_name()) && has_settings(result.settings, known.settings);
}

void add_verdicts(const Results& results, const ExitPolicy& policy, Status& status) {
  const bool compares = std::ranges::any_of(results.variants, &VariantRecord::is_old_build);
  if (!results.whole() || (policy.expected.empty() && !compares)) return;
  for (const Verdict& verdict : decide(results)) {
    const std::string& name = verdict.subject->name;
    if (compares) {
      // A new build's own failures are counted case by case, since some may be known.
      const Regression found = regression_in(results, verdict);
      if (found != Regression::none && found != Regression::wrong)
        status.failed.emplace(name, "the new build is a regression");
    } else if (name_of(verdict.decision) != policy.expected) {
      status.messages.push_back(
          concat("expected ", policy.expected, ", but ", name, " is ", name_of(verdict.decision)));
      status.failed.emplace(name, status.messages.back());
    }
  }
}

/// A space of settings often holds some that fail, and `tune` only skips those.
Status tuning_status(const Results& results) {
  Status status;
  if (tuning_of(results)) return status;
  const bool failed = !unsound_variants(results).empty();
  status.code = failed ? exit_failed : exit_nothing_ran;
  status.messages.emplace_back(failed ? "no setting passed"
                                      : "no setting could run on a timed case");
  return status;
}

}  // namespace

std::vector<KnownFailure> read_known_failures(const std::filesystem::path& path) {
  std::vector<KnownFailure> list;
  int number = 0;
  for (const std::string& line : split(read_text_file(path, 16 << 20), '\n')) {
    ++number;
    const std::vector<std::string> parts = words(line.substr(0, line.find('#')));
    if (parts.empty()) continue;
    list.push_back({parts[0], {parts.begin() + 1, parts.end()}});
    for (const std::string& setting : list.back().settings) {
      if (setting.find('=') == std::string::npos) {
        invalid(path.string(), ", line ", number, ": '", setting, "' is not of the form key=value");
      }
    }
  }
  return list;
}

std::string unrepeated_text(const VariantResult& entry, const std::string& label) {
  return concat("A failure of ", entry.variant, " on ", label,
                " did not repeat alone in a new worker, and is not counted: ", entry.unrepeated);
}

Status status_of(const Results& results, const ExitPolicy& policy) {
  if (results.is_tuning()) return tuning_status(results);
  const bool is_shard = results.shards.count > 1;  // A shard may have no timed case, or no case.
  const bool for_verdict =
      !is_shard && std::ranges::any_of(results.variants, &VariantRecord::subject);
  Status status;
  bool ran = is_shard && results.cases.empty();
  std::size_t excused = 0;
  std::set<std::string> reported;
  for (const CaseResult& result : results.cases) {
    for (const VariantResult& entry : result.entries) {
      const VariantRecord& variant = *find_by_name(results.variants, entry.variant);
      const bool failure = is_failure(entry.outcome);
      // A run for a verdict is useless if only the rivals or the quick suite ran.
      ran = ran || (has_run(entry.outcome) && (!for_verdict || (variant.subject && result.timed)));

      if (!entry.unrepeated.empty())
        status.messages.push_back(unrepeated_text(entry, result.label));

      // A variant is offered the cases that were drawn for others, and those of extensions that it
      // may predate. It need not take either.
      const bool optional = result.drawn || entry.reason.starts_with(undeclared_extension);
      const bool required =
          !(optional && entry.outcome == Outcome::unsupported) &&
          std::any_of(policy.required.begin(), policy.required.end(),
                      [&](const auto& filter) { return matches(filter, variant.own_name()); });
      const bool counts = !variant.has("peer") || variant.named;
      if (entry.outcome == Outcome::passed || variant.is_old_build() ||
          !(required || (failure && counts)))
        continue;
      if (std::any_of(policy.known_failures.begin(), policy.known_failures.end(),
                      [&](const KnownFailure& known) { return excuses(known, result, variant); })) {
        ++excused;
        continue;
      }
      status.failed.emplace(
          entry.variant, concat(name_of(entry.outcome), " on ", result.label, ": ", entry.reason));
      if (!failure && reported.insert(entry.variant).second) {
        status.messages.push_back(concat(entry.variant, " is required, but was ",
                                         name_of(entry.outcome), " on ", result.label, ": ",
                                         entry.reason));
      }
    }
  }
  if (excused > 0) status.messages.push_back(counted(excused, "known failure") + " excused");
  const bool nothing_ran = status.failed.empty() && !ran;
  add_verdicts(results, policy, status);
  if (!status.failed.empty()) status.code = exit_failed;
  if (nothing_ran) {
    if (status.failed.empty()) status.code = exit_nothing_ran;
    status.messages.emplace_back(for_verdict ? "no subject could run on a timed case"
                                             : "nothing could run");
  }
  return status;
}

}  // namespace assay
