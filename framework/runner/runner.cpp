#include "runner/runner.hpp"

#include "analysis/comparison.hpp"
#include "base/text.hpp"
#include "runner/job_run.hpp"
#include "runner/pass_cache.hpp"
#include "runner/stages/sanitize.hpp"

namespace assay {
namespace {

TimingOptions timing_options(const Request& request, const RunPlan& plan, const Job& job) {
  const Results all = plan.results();
  const bool for_verdict = std::ranges::any_of(all.variants, &VariantRecord::subject);
  const std::size_t cases =
      job.timed_domain
          ? std::max(confirmations_per_subject, request.shards)
          : std::ranges::count_if(job.cases, [](const PlannedCase& c) { return c.result.timed; });
  return {.visit = {request.cases.seed, request.warm_cache, !for_verdict},
          .min_rounds = min_rounds(win_risk_among(all, cases)),
          .rounds = request.rounds,
          // An experiment may have hundreds of cases.
          .case_budget_s = plan.header.experiment ? 0.2 : 2,
          .repetitions = request.repetitions,
          .filter = request.timing_filter};
}

/// Counts the jobs that can run here, and that a budget applies to.
double budgeted_jobs(const Session& session, const Request& request, const std::vector<Job>& jobs) {
  if (jobs.size() == 1 || (!request.budget_s && !request.races_rivals())) return 1;
  const bool has_gpu = std::ranges::count(jobs, cuda_device, &Job::device) > 0 &&
                       session.unavailable(cuda_device).empty();
  return std::max(1.0, static_cast<double>(std::ranges::count_if(jobs, [&](const Job& job) {
                    return (job.domain || request.races_rivals()) &&
                           (has_gpu || job.device == cpu_device);
                  })));
}

void record_device(Evaluator& evaluator, const Job& job, Results& header) {
  const std::string unavailable = evaluator.unavailable();
  if (const auto known = header.devices.find(job.device); known != header.devices.end()) {
    const std::string here =
        unavailable.empty() ? evaluator.describe_device(false).model : "none: " + unavailable;
    if (here != known->second.model)
      invalid("the run began on ", known->second.model, ", but this machine has ", here);
  } else if (unavailable.empty()) {
    header.devices[job.device] = evaluator.describe_device(
        job.timed_domain ||
        std::ranges::any_of(job.cases, [](const PlannedCase& c) { return c.result.timed; }));
  }
}

PassCache pass_cache(const Request& request, const Job& job, const Results& header) {
  const auto device = header.devices.find(job.device);
  if (request.purpose != Purpose::decide || request.shard != 0 || request.evaluator ||
      device == header.devices.end())
    return {"", ""};
  std::string check =
      concat(version, " ", commit, " seed ", header.seed, " budget ", request.budget_s.value_or(-1),
             " within ", join(request.within, " "), " on ", device->second.model);
  for (const auto& [name, detail] : device->second.details) check += concat(" ", name, " ", detail);
  return {request.cache_folder, check};
}

/// Without a GPU, the built-in GPU plugins are not expected to load.
bool report_load_errors(const RunPlan& plan, Observer& observer) {
  bool any = false;
  for (const Job& job : plan.jobs) {
    for (const SelectedVariant& variant : job.variants) {
      if (variant.info->load_error.empty() || !plan.header.devices.contains(job.device)) continue;
      observer.message("cannot use " + variant.record.name + ": " + variant.info->load_error);
      any = true;
    }
  }
  return any;
}

/// For a bare operation, returns its tuned variants with the GPU's first.
Selection candidates_to_apply(Registry& registry, const Request& request) {
  const std::vector<std::string>& filters = request.filters;
  Selection found = select(registry, filters, request.device);
  if (filters.empty() || !contains(registry.operation_names(), filters[0])) {
    if (found.size() > 1) invalid("run applies one variant, and ", found.size(), " were selected");
    return found;
  }
  std::erase_if(found, [](const SelectedVariant& v) { return !v.record.has("tuned"); });
  if (found.empty()) invalid(filters[0], " has no tuned variant; name the one to run");
  std::ranges::stable_partition(
      found, [](const SelectedVariant& v) { return v.record.device != cpu_device; });
  return found;
}

}  // namespace

RunOutput Runner::run(const Request& request) const {
  Session session(installation_, request, observer_);
  RunPlan plan = plan_run(session, request);
  std::vector<TimingOptions> timings;  // They count the cases of all shards.
  timings.reserve(plan.jobs.size());
  for (const Job& job : plan.jobs) timings.push_back(timing_options(request, plan, job));
  if (request.shard != 0) plan.header.shards = keep_shard(plan.jobs, request.shard, request.shards);
  record_builds(plan.jobs, session.options,
                !request.results_file.empty() || request.purpose == Purpose::decide);
  ResultsStore store(request.results_file, plan, request.resume);
  const std::string sanitizer = request.sanitize ? find_sanitizer() : "";

  const double budget_share = 1 / budgeted_jobs(session, request, plan.jobs);
  ProgressParts progress(observer_, plan);
  for (Job& job : plan.jobs) {
    auto evaluator = request.evaluator
                         ? request.evaluator(job)
                         : std::make_unique<WorkerPool>(job.device, job.variants, session.options);
    record_device(*evaluator, job, plan.header);
    store.save();

    const PassCache passes = pass_cache(request, job, plan.header);
    passes.recall(job);
    const Arena arena{*evaluator, plan, job, timings[&job - plan.jobs.data()],
                      [&] { store.checkpoint(); }};
    JobRun{request, arena, session.planner, progress, budget_share}.run();
    passes.store(job, plan.header.date);
    evaluator.reset();

    if (!request.sanitize || job.device == cpu_device) continue;
    sanitize(sanitizer, job, session.options, plan.header.sanitized_by,
             [&](const std::string& step) {
               store.save();  // A step can take minutes.
               progress.current()(1, step);
             });
  }

  plan.header.complete = true;
  store.save();
  if (store.kept_earlier_file()) observer_.message(request.results_file + " is left as it was");
  return {plan.results(), report_load_errors(plan, observer_) || session.registry.has_errors()};
}

ApplyOutput Runner::apply(const Request& request) const {
  Session session(installation_, request, observer_);
  if (session.registry.has_errors()) invalid("nothing was run, since a plugin could not be used");
  std::vector<Job> jobs = jobs_of(session.registry, candidates_to_apply(session.registry, request));
  for (Job& job : jobs) {
    WorkerPool workers(job.device, job.variants, session.options);
    if (!workers.unavailable().empty() && &job != &jobs.back()) continue;
    require_few_cases(*job.operation, {request.cases});
    session.planner.add_cases(job, request.cases, false);
    if (job.cases.size() > 1) invalid("run takes one case, and --set lists ", job.cases.size());
    session.describer.dismiss();
    return {workers.apply(job.cases.at(0).spec, job.variants[0], true), job.variants[0].record.name,
            job.cases[0].result.label};
  }
  return {};
}

Listing Runner::list(const Request& request) const {
  Session session(installation_, request, observer_);
  Listing listing{.plugin_errors = session.registry.has_errors()};
  std::map<std::string, std::string> unavailable;
  for (const auto& [record, info] : select(session.registry, request.filters, request.device)) {
    if (!unavailable.contains(record.device))
      unavailable[record.device] = session.unavailable(record.device);
    const std::string& obstacle = unavailable[record.device];
    listing.variants.push_back({record, *info, obstacle.empty() ? info->load_error : obstacle});
  }
  for (const std::string& name : session.registry.operation_names()) {
    if (contains(request.filters, name))
      listing.operations.push_back(session.registry.operation(name));
  }
  return listing;
}

}  // namespace assay
