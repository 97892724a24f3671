// All that a run found. Every table and verdict is a function of this alone.
#pragma once

#include "device/facts.hpp"
#include "results/experiment.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace assay {

enum class Outcome { passed, wrong, crashed, timed_out, unsupported, not_run };

inline constexpr const char* outcome_names[] = {"passed",    "wrong",       "crashed",
                                                "timed out", "unsupported", "not run"};

inline const char* name_of(Outcome outcome) { return outcome_names[static_cast<int>(outcome)]; }

inline bool is_failure(Outcome outcome) {
  return outcome == Outcome::wrong || outcome == Outcome::crashed || outcome == Outcome::timed_out;
}

inline bool has_run(Outcome outcome) { return outcome == Outcome::passed || is_failure(outcome); }

/// Samples of one case with the same round are a pair.
struct Sample {
  int worker = 0;
  int round = 0;
  double prepare_ms = 0;
  double run_ms = 0;
};

/// One variant on one case.
struct Entry {
  std::string variant;
  Outcome outcome = Outcome::not_run;
  std::string reason;
  double error_share = 0;
  std::uint64_t workspace_bytes = 0;
  double create_ms = 0;
  std::vector<Sample> samples;
  std::string detector;      ///< Of a failure: what caught it.
  std::string shrunk_label;  ///< A smaller case on which the same detector catches it, if any.
  std::string shrunk_reason;
  double relative_error = 0;  ///< If the operation gives one.
  std::string unrepeated;     ///< A crash or a time-out that did not happen again in a new worker.

  /// A variant that fails while it is timed has not passed, and keeps no times.
  void fail(Outcome how, std::string why, std::string by = "") {
    detector = is_failure(how) ? std::move(by) : "";
    outcome = how;
    reason = std::move(why);
    samples.clear();
  }
};

/// The least that one run must do.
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
  std::string shape;   ///< As it was read. Files of version 0.1.0 lack it.
  std::string header;  ///< What --header said of it, if anything.

  bool is_same_array(const InputRecord& other) const {
    return hash == other.hash && (shape == other.shape || shape.empty() || other.shape.empty());
  }
};

struct CaseResult {
  std::string operation;
  std::string device;
  std::string label;
  std::vector<InputRecord> inputs;
  bool timed = false;       ///< Otherwise it was there to be checked only.
  bool wall_clock = false;  ///< A variant in the race allocates or synchronises.
  std::string unit;
  Work work;
  double upload_ms = 0;
  double download_ms = 0;
  std::vector<Entry> entries;
  Entry control;  ///< A second set of samples of one variant, if there was a race.
  std::vector<std::string> groups;  ///< Those of an experiment that it is in.
  int place = 0;                    ///< In a run that is split into shards: among all, from 1.

  bool is_same_case(const CaseResult& other) const {
    return operation == other.operation && device == other.device && label == other.label &&
           timed == other.timed &&
           std::ranges::equal(inputs, other.inputs, &InputRecord::is_same_array);
  }

  /// Null if the variant took no part.
  const Entry* entry(const std::string& variant) const {
    for (const Entry& candidate : entries) {
      if (candidate.variant == variant) return &candidate;
    }
    return nullptr;
  }
};

struct VariantRecord {
  std::string name;  ///< With the options that were set.
  std::string operation;
  std::string device;
  std::vector<std::string> plugins;  ///< What --plugin needs for it; none if it came with Assay.
  std::string hash;
  std::vector<std::string> properties;
  std::string accuracy;
  int accuracy_rank = 0;  ///< Higher is stronger; 0 is the operation's usual class.
  bool named = false;     ///< Asked for by name, and not by a glob or an operation.
  bool subject = false;
  bool rival = false;
  /// By name, the hashes of the other files that its outcomes depend on: the libraries that it
  /// links, its operation and the worker.
  std::map<std::string, std::string> depends_on;
};

struct Shards {
  int count = 0;               ///< 0 if the run was not split.
  std::vector<int> held;       ///< From 1, and rising.
  std::uint32_t schedule = 0;  ///< A checksum of the cases of all of them.

  bool operator==(const Shards&) const = default;
};

/// By variant, the tools of compute-sanitizer that are through with it.
using SanitizedBy = std::map<std::string, std::vector<std::string>>;

struct Results {
  std::string assay_version;
  std::string commit;
  std::string date;
  std::string command;
  bool complete = false;

  std::uint64_t seed = 0;
  bool warm_cache = false;
  bool sanitized = false;            ///< GPU variants are also run under compute-sanitizer.
  double margin = 0;                 ///< A share of the time.
  std::vector<std::string> ignored;  ///< Axes that the verdict leaves out.

  std::map<std::string, DeviceFacts> devices;
  std::vector<VariantRecord> variants;
  std::vector<CaseResult> cases;
  SanitizedBy sanitized_by;
  Shards shards;
  std::optional<Experiment> experiment;

  /// A verdict on some of the cases could be the opposite of that on all.
  bool whole() const { return complete && std::ssize(shards.held) == shards.count; }
};

/// Whether any variant has run, or it is a finished shard that was dealt no case.
inline bool has_results(const Results& results) {
  return (results.complete && results.shards.count > 1 && results.cases.empty()) ||
         std::ranges::any_of(results.cases, [](const CaseResult& result) {
           return std::ranges::any_of(result.entries, has_run, &Entry::outcome);
         });
}

}  // namespace assay
