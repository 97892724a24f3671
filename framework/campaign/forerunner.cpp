#include "campaign/forerunner.hpp"

#include "campaign/field_check.hpp"

#include <algorithm>
#include <cstdlib>

namespace assay {

Forerunner::Forerunner(std::span<const Field> fields, LabSettings settings)
    : settings_(std::move(settings)) {
  for (const Field& field : fields) {
    if (field.device == cpu_device) jobs_.emplace_front().field = &field;
  }
  if (jobs_.size() < 2) return;
  jobs_.pop_back();
  // For the workers: the idle threads of one would spin on the cores that the other needs.
  setenv("OMP_WAIT_POLICY", "passive", 0);
  thread_ = std::jthread([this](const std::stop_token& stop) {
    for (Job& job : jobs_) {
      if (!stop.stop_requested()) std::call_once(job.claim, [&] { work(job, stop); });
    }
  });
}

void Forerunner::work(Job& job, const std::stop_token& stop) const try {
  Lab lab(*job.field, settings_);
  FieldCheck check(lab, *job.field);
  for (const ScheduledCase& scheduled : job.field->cases) {
    if (stop.stop_requested()) return;
    CaseResult result = scheduled.blank;
    check.complete(scheduled.spec, result, [](const std::string& /*variant*/) {});
    job.checked.push_back(std::move(result));
  }
} catch (const std::exception&) {
  // The campaign runs that case itself, and reports the failure in its turn.
}

std::vector<CaseResult> Forerunner::take(const Field& field) {
  const auto job = std::ranges::find(jobs_, &field, &Job::field);
  if (job == jobs_.end()) return {};
  std::call_once(job->claim, [] {});
  return std::move(job->checked);
}

}  // namespace assay
