// Makes a job's cases. The operation validates each one before any is run.
#pragma once

#include "runner/observer.hpp"
#include "runner/plan/inputs.hpp"
#include "runner/plan/run_plan.hpp"
#include "runner/workers/worker_client.hpp"

namespace assay {

/// With nothing but the seed set, it stands for the operation's default suite.
struct CaseChoice {
  std::vector<std::string> settings;  ///< Each is key=value[,value...].
  Inputs inputs;
  std::string suite;
  std::uint64_t seed = 1;

  bool names_cases() const { return !suite.empty() || !settings.empty() || !inputs.empty(); }
};

inline constexpr std::size_t max_cases = 100'000;

/// Refuses choices that come to over `max_cases`, without making any case.
void require_few_cases(const OperationInfo& operation, const std::vector<CaseChoice>& choices);

/// Assigns cases round-robin, and keeps those of shard `index` (from 1) of `count`.
Shards keep_shard(std::vector<Job>& jobs, int index, int count);

class Planner {
 public:
  /// The observer is told how each text file was read.
  Planner(WorkerClient& worker, Observer& observer) : worker_(worker), observer_(observer) {}

  /// A case that the job already has is not added again, but it joins `group` too.
  void add_cases(Job& job, CaseChoice choice, bool timed, const std::string& group = "");
  /// Throws if the operation refuses the case. With `by_companion` its cost is that on a GPU.
  PlannedCase plan(const Job& job, const CaseSpec& spec, bool timed, bool by_companion = false);

 private:
  CaseInfo describe(const OperationInfo& operation, const CaseSpec& spec, bool by_companion,
                    bool with_traits);

  WorkerClient& worker_;
  Observer& observer_;
  std::map<std::string, std::size_t> places_;  ///< Each case's index in its job, by key.
  std::map<std::string, std::string> hashes_;  ///< The input files' hashes, by path.
};

}  // namespace assay
