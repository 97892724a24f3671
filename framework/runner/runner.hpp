// The entry point of the framework. It prints nothing, never exits, and changes no process-wide
// state. Bad input is thrown as an Error with ASSAY_INVALID.
#pragma once

#include "base/installation.hpp"
#include "runner/plan/planner.hpp"
#include "runner/stages/timing.hpp"
#include "runner/workers/worker_pool.hpp"

namespace assay {

extern const char* const version;
/// Ends in "-dirty" if the sources had uncommitted changes; "unknown" outside a git checkout.
extern const char* const commit;

inline constexpr double default_margin = 0.03;
inline constexpr double default_search_margin = 0.1;

enum class Purpose {
  check,      ///< Checks, by default on the quick suite and on drawn cases.
  bench,      ///< Checks and times, by default on the speed suite.
  decide,     ///< Runs the default check, and then races rivals, by default all over the domain.
  reproduce,  ///< Runs an experiment file.
  compare,    ///< Like decide, with an old build of each variant against the new.
  tune        ///< Races settings, and then runs the default check on those that it recommends.
};

/// Most fields are the flags of the same names: see docs/commands.md.
struct Request {
  Purpose purpose = Purpose::check;
  std::vector<std::string> plugins;
  std::vector<std::string> plugin_path;  ///< Like `plugins`, but not selected by default.
  std::string python = "python3";        ///< The interpreter for plugins in Python.
  std::vector<std::string> filters;
  std::string device;  ///< If it is set, variants for other devices are left out.
  std::vector<std::string> against;
  std::vector<std::string> required;  ///< Each of these filters must match a variant of the run.
  CaseChoice cases;
  std::vector<std::string> within;
  std::optional<double> budget_s;
  bool past_failures = false;  ///< Cases are still drawn for a variant that has failed.
  std::string old_build;
  std::string new_build;
  std::string experiment_file;
  std::string data_folder;  ///< Where the experiment's files are, if not beside it.
  bool quick = false;

  int gpu = 0;
  double timeout_s = 60;
  bool sanitize = false;
  bool warm_cache = false;
  int rounds = 0;
  int repetitions = 1;
  TimingFilter timing_filter;
  std::optional<double> margin;  ///< By default 0.1 in a search, and otherwise 0.03.
  double floor_ms = 1e-3;
  std::vector<std::string> ignored;

  std::string results_file;
  bool resume = false;
  int shard = 0;  ///< From 1; zero for the whole run.
  int shards = 0;
  std::string
      cache_folder;  ///< Where `decide` remembers the rivals that passed; empty for nowhere.

  EvaluatorFactory evaluator;  ///< If it is empty, the variants run in workers.

  bool races_rivals() const { return purpose == Purpose::decide || purpose == Purpose::compare; }
};

struct RunOutput {
  Results results;
  bool plugin_errors = false;  ///< A plugin could not be used, and the observer was told why.
};

struct ApplyOutput : Applied {
  std::string variant;
  std::string label;
};

struct Listing {
  struct Variant {
    VariantRecord record;
    VariantInfo info;
    std::string obstacle;  ///< Why it cannot run on this machine; empty if it can.
  };
  std::vector<Variant> variants;
  std::vector<OperationInfo> operations;  ///< Those that a filter names.
  bool plugin_errors = false;
};

class Runner {
 public:
  Runner(Installation installation, Observer& observer)
      : installation_(std::move(installation)), observer_(observer) {}

  RunOutput run(const Request& request) const;
  /// Runs one variant once on the request's files. For a bare operation, that is its tuned variant
  /// on the GPU if there is one, and otherwise on the CPU.
  ApplyOutput apply(const Request& request) const;
  Listing list(const Request& request) const;

 private:
  Installation installation_;
  Observer& observer_;
};

}  // namespace assay
