// Everything that a run found. Every table and verdict is a function of this alone.
#pragma once

#include "model/device_facts.hpp"
#include "model/experiment.hpp"
#include "model/settings.hpp"

#include <algorithm>

namespace assay {

enum class Outcome { passed, wrong, crashed, timed_out, unsupported, not_run };

inline constexpr const char* outcome_names[] = {"passed",    "wrong",       "crashed",
                                                "timed out", "unsupported", "not run"};

inline const char* name_of(Outcome outcome) { return outcome_names[static_cast<int>(outcome)]; }

inline bool is_failure(Outcome outcome) {
  return outcome == Outcome::wrong || outcome == Outcome::crashed || outcome == Outcome::timed_out;
}

inline bool has_run(Outcome outcome) { return outcome == Outcome::passed || is_failure(outcome); }

/// How the reason that require_extension gives begins.
inline constexpr std::string_view undeclared_extension = "does not declare the extension";

/// This many failures of a variant are shrunk, and reported in full.
inline constexpr std::size_t failures_shown = 3;

/// One timed prepare and run. Samples of one case that have the same round are paired.
struct Sample {
  int worker = 0;
  int round = 0;
  double prepare_ms = 0;
  double run_ms = 0;

  bool operator==(const Sample&) const = default;
};

/// The name and the milliseconds of each part of one run.
using Phases = std::vector<std::pair<std::string, double>>;

/// The result of one variant on one case.
struct VariantResult {
  std::string variant;
  Outcome outcome = Outcome::not_run;
  std::string reason;
  double error_share = 0;
  std::uint64_t workspace_bytes = 0;
  double create_ms = 0;
  std::vector<Sample> samples;  ///< In the order of their rounds.
  std::string detector;         ///< What caught the failure, if there is one.
  std::string shrunk_label;     ///< A smaller case on which the same detector fires, if any.
  std::string shrunk_reason;
  double relative_error = 0;  ///< Zero if the operation does not measure it.
  std::string unrepeated;     ///< A crash or a time-out that did not happen again in a new worker.
  bool weak_bound = false;    ///< The judge would have passed an output of zeros too.
  Phases phases;              ///< Empty unless the variant names its phases.
  /// In an experiment about error, these two have a value for each of several seeds.
  std::vector<double> drawn_relative_errors;
  std::vector<double> drawn_error_shares;
  int failed_draw = 0;  ///< A failure is of the run's seed plus this.

  /// A variant that fails while it is timed has not passed, and keeps no times.
  void fail(Outcome how, std::string why, std::string by = "") {
    detector = is_failure(how) ? std::move(by) : "";
    outcome = how;
    reason = std::move(why);
    samples.clear();
    phases.clear();
  }
};

/// The minimum work of one run.
struct Work {
  double items = 0;
  double bytes = 0;
  double flops = 0;
  bool f32_flops = false;
};

struct InputRecord {
  std::string role;
  std::string file;
  std::string hash;
  std::string shape;   ///< The shape that it was read as. Format 1 lacks it.
  std::string header;  ///< What --header said about it, if anything.
};

struct CaseResult {
  std::string operation;
  std::string device;
  std::string label;  ///< The settings as the operation writes them, for display.
  Settings settings;  ///< With the defaults filled in.
  std::vector<InputRecord> inputs;
  bool timed = false;       ///< Otherwise it is only checked.
  bool wall_clock = false;  ///< One of the timed variants allocates or synchronises.
  std::string unit;
  Work work;
  double upload_ms = 0;
  double download_ms = 0;
  std::vector<VariantResult> entries;  ///< Any subset of the variants may have been evaluated.
  VariantResult control;               ///< A second set of samples of one subject, if there is one.
  std::vector<std::string> groups;     ///< The experiment's groups that contain it.
  int place = 0;       ///< In a sharded run, its position among the cases of all shards, from 1.
  bool drawn = false;  ///< It was drawn from the operation's domain.
  /// In a search, how often it was drawn for each subject. A neighbour of a promising case has
  /// none.
  std::map<std::string, int> draws;
  /// It looked like a win, and its samples were then taken afresh. In `tune`, the finalists raced.
  bool confirming = false;
  Settings traits;  ///< In `tune`, the scalars of a call, and the types and shapes of its buffers.
  std::uint64_t buffer_bytes = 0;
  int throttled_rounds = 0;  ///< The GPU slowed its clock in these, so they were left out.
  bool timed_while_throttled = false;  ///< Too many were throttled, so some were kept.
  int min_clock_mhz = 0;               ///< The GPU's clock over the rounds; zero if it is unknown.
  int max_clock_mhz = 0;

  int draws_for(const std::string& subject) const {
    return draws.contains(subject) ? draws.at(subject) : 0;
  }

  /// Identifies the case across runs and files.
  std::string key() const;
  /// Also compares the shapes that the files were read as, where both are known.
  bool is_same_case(const CaseResult& other) const;

  /// Returns null if the variant was not evaluated on this case.
  const VariantResult* entry(const std::string& variant) const;
  VariantResult* entry(const std::string& variant);
};

struct VariantRecord {
  std::string name;  ///< Ends with the options that the user set, as in "scan/lookback:tile=8".
  std::string operation;
  std::string device;
  Settings options;                  ///< Every option; format 1 has only those that were set.
  std::vector<std::string> plugins;  ///< The --plugin arguments that load it, unless built in.
  std::string hash;
  std::vector<std::string> properties;
  std::string accuracy;
  int accuracy_rank = 0;  ///< Higher is stronger; 0 is the operation's usual class.
  bool named = false;     ///< It was selected by its name, and not by a glob or an operation.
  bool subject = false;   ///< It gets a verdict.
  bool rival = false;     ///< Subjects are compared with it.
  BuildInfo build;
  /// The hashes, by file name, of what else its outcomes depend on: the libraries that it links,
  /// its operation and the worker.
  std::map<std::string, std::string> depends_on;
  std::string checked_on;  ///< The date of an earlier check that this run relied on, if any.
  /// In a search, the share of the domain that a subject declines.
  double declined_share = 0;
  std::string build_of;  ///< In `compare`, its name without the alias that tells the builds apart.
  std::string
      successor;  ///< In `compare`, an old build's only rival, which the new build may lack.

  bool has_defaults = false;  ///< In `tune`, every option has its default.
  bool finalist = false;      ///< In `tune`, it is raced on all cases.

  const std::string& own_name() const { return build_of.empty() ? name : build_of; }
  bool is_old_build() const { return !successor.empty(); }
  /// Whether `other` is among its rivals, given that both are of one operation and device.
  bool competes_with(const VariantRecord& other) const {
    return is_old_build() ? other.name == successor : other.rival && other.name != name;
  }
  bool has(std::string_view property) const { return std::ranges::count(properties, property) > 0; }
  /// Such a variant has no kernel of its own, so it is judged or tuned only where it is named.
  bool only_wraps() const { return has("peer") || has("dispatches"); }
};

struct Shards {
  int count = 0;               ///< Zero if the run was not split.
  std::vector<int> held;       ///< Numbered from 1, in ascending order.
  std::uint32_t schedule = 0;  ///< A checksum of the cases of all the shards.

  bool operator==(const Shards&) const = default;
};

/// For each variant, the compute-sanitizer tools that have finished with it.
using SanitizedBy = std::map<std::string, std::vector<std::string>>;

struct Results {
  std::string assay_version;
  std::string commit;
  std::string date;
  std::string command;
  bool complete = false;

  std::uint64_t seed = 0;
  bool warm_cache = false;
  bool sanitized = false;     ///< GPU variants are also run under compute-sanitizer.
  double margin = 0;          ///< A fraction of the time, such as 0.03.
  double floor_ms = 1e-3;     ///< A smaller difference in time never counts.
  double overall_margin = 0;  ///< In `compare`, the margin for the median over all drawn cases.
  std::vector<std::string> ignored;  ///< The criteria that the verdict leaves out.
  std::vector<std::string> within;   ///< How the domain was narrowed.

  std::map<std::string, DeviceFacts> devices;
  std::vector<VariantRecord> variants;
  std::vector<CaseResult> cases;
  SanitizedBy sanitized_by;
  std::map<std::string, double> searched_s;  ///< The budget spent so far, by "OPERATION DEVICE".
  Shards shards;
  std::optional<Experiment> experiment;

  /// Only whole results get a verdict: a subset of the cases could give the opposite one.
  bool whole() const { return complete && std::ssize(shards.held) == shards.count; }
  bool is_tuning() const { return command == "tune"; }
  /// Whether any variant has run, or this is a finished shard that was assigned no case.
  bool has_any() const;
};

/// Returns the results with file names that reveal nothing outside the working directory.
Results without_private_paths(Results results);

}  // namespace assay
