#include "runner/results_store.hpp"

#include "analysis/shards.hpp"
#include "model/results_file.hpp"

namespace assay {

ResultsStore::ResultsStore(std::string file, RunPlan& plan, bool resume)
    : file_(std::move(file)), plan_(plan), plugin_files_(plan.jobs) {
  if (file_.empty()) return;
  lock_.emplace(file_);
  if (!holds_data(file_)) return;
  if (resume) {
    resume_from(read_results(file_));
  } else {
    require_replaceable_by_run(file_, plan.header.shards);
    keeps_earlier_file_ = true;
  }
}

void ResultsStore::resume_from(const Results& earlier) {
  const auto refuse = [](const std::string& difference) {
    invalid("cannot resume: the results file was made with ", difference,
            ". Give the same command, or remove the file to start again");
  };
  if (const std::string other = set_up_difference(earlier, plan_.results()); !other.empty())
    refuse(other);
  if (earlier.shards != plan_.header.shards) refuse("another --shard, or other cases");

  std::map<std::string, CaseResult*> pending;
  for (Job& job : plan_.jobs) {
    for (PlannedCase& planned : job.cases) pending[planned.result.key()] = &planned.result;
  }
  for (CaseResult done : earlier.cases) {
    if (done.drawn) continue;
    CaseResult* result = pending[done.key()];
    if (result == nullptr || !result->is_same_case(done))
      return refuse("other cases or files, such as " + done.label);
    done.inputs = result->inputs;  // These have their full paths.
    *result = std::move(done);
  }
  for (const CaseResult& done : earlier.cases) {
    if (!done.drawn) continue;
    const auto job = std::ranges::find_if(plan_.jobs, [&](const Job& one) {
      return one.operation->name == done.operation && one.device == done.device &&
             (one.domain || one.timed_domain);
    });
    if (job == plan_.jobs.end()) return refuse("drawn cases, such as " + done.label);
    job->cases.push_back(
        {{job->operation->file, job->operation->companion_file, earlier.seed, done.settings},
         done});
  }
  for (Job& job : plan_.jobs) {
    for (auto& [record, info] : job.variants) {
      const VariantRecord& before = *find_by_name(earlier.variants, record.name);
      record.declined_share = before.declined_share;
      record.finalist = before.finalist;
    }
  }
  plan_.header.searched_s = earlier.searched_s;
  plan_.header.date = earlier.date;
  plan_.header.devices = earlier.devices;
  plan_.header.sanitized_by = earlier.sanitized_by;
}

void ResultsStore::save() {
  plugin_files_.require_unchanged();
  if (file_.empty()) return;
  Results results = plan_.results();
  keeps_earlier_file_ = keeps_earlier_file_ && !results.has_any();
  if (!keeps_earlier_file_) write_results(file_, without_private_paths(std::move(results)));
}

// The file is written whole, so saving after every case would make a long run quadratic.
void ResultsStore::checkpoint() {
  const auto start = std::chrono::steady_clock::now();
  if (time_saving_ > std::chrono::milliseconds(500) && start < next_checkpoint_) return;
  save();
  const auto cost = std::chrono::steady_clock::now() - start;
  time_saving_ += cost;
  next_checkpoint_ = start + 20 * cost;
}

}  // namespace assay
