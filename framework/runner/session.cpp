#include "runner/session.hpp"

#include "analysis/cover.hpp"
#include "runner/plan/experiment_file.hpp"
#include "runner/plan/experiment_plan.hpp"

#include <ctime>

namespace assay {
namespace {

Results header_of(const Request& request) {
  constexpr const char* commands[] = {"check", "bench", "decide", "reproduce", "compare", "tune"};
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  char date[32];
  std::strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
  return {
      .assay_version = version,
      .commit = commit,
      .date = date,
      .command = commands[static_cast<int>(request.purpose)],
      .seed = request.cases.seed,
      .warm_cache = request.warm_cache,
      .sanitized = request.sanitize,
      .floor_ms = request.floor_ms,
      .ignored = request.purpose == Purpose::compare
                     ? std::vector(ignorable_axes.begin(), ignorable_axes.begin() + axis_support)
                     : request.ignored,
      .within = request.within};
}

void plan_experiment(Session& session, const Request& request, RunPlan& plan) {
  Experiment& experiment = plan.header.experiment.emplace(read_experiment(request.experiment_file));
  const bool has_cpu_form = !experiment.cpu_variants.empty() || !experiment.stand_ins.empty();
  const std::string no_gpu =
      has_cpu_form || !experiment.optional.empty() ? session.unavailable(cuda_device) : "";
  experiment.quick = request.quick;
  experiment.on_cpu = has_cpu_form && request.quick && !no_gpu.empty();

  const bool cannot_run = has_cpu_form && !no_gpu.empty() && !request.quick;
  // If the GPU variants are built, a mistake in the file shows even where it cannot run.
  if (!cannot_run || exists(session.cuda_module)) {
    try {
      const std::filesystem::path data_folder =
          request.data_folder.empty() ? std::filesystem::path(request.experiment_file).parent_path()
                                      : std::filesystem::path(request.data_folder);
      plan.jobs = jobs_of(session.registry, session.planner, experiment, data_folder,
                          request.cases.seed, no_gpu.empty());
    } catch (const Error& error) {
      throw Error(error.status(), concat(request.experiment_file, ": ", error.what()));
    }
  }
  if (cannot_run) {
    throw Error(ASSAY_UNAVAILABLE, concat(experiment.name, " cannot run here: ", no_gpu,
                                          ". With --quick it runs on CPU variants"));
  }
}

/// A rule is for one operation on one device, which is the GPU if there is a choice.
std::vector<Job> tuning_jobs(Session& session, const Request& request) {
  std::vector<Job> jobs =
      jobs_of(session.registry, select_settings(session.registry, request.filters, request.device));
  for (Job& job : jobs) {
    job.tunes = true;
    if (job.operation != jobs[0].operation)
      invalid("tune takes one operation, and both ", jobs[0].operation->name, " and ",
              job.operation->name, " are selected");
  }
  if (jobs.size() > 1) {
    const char* device = session.unavailable(cuda_device).empty() ? cuda_device : cpu_device;
    std::erase_if(jobs, [&](const Job& job) { return job.device != device; });
  }
  return jobs;
}

std::vector<Job> selected_jobs(Session& session, const Request& request) {
  Registry& registry = session.registry;
  switch (request.purpose) {
    case Purpose::tune: return tuning_jobs(session, request);
    case Purpose::compare:
      return jobs_of(registry, select_builds(registry, request.old_build, request.new_build,
                                             request.filters, request.device));
    case Purpose::decide:
      return jobs_of(
          registry, select_with_rivals(registry, request.filters, request.against, request.device));
    default: return jobs_of(registry, select(registry, request.filters, request.device));
  }
}

void plan_selection(Session& session, const Request& request, RunPlan& plan) {
  const bool decides = request.races_rivals() || request.purpose == Purpose::tune;
  plan.jobs = selected_jobs(session, request);
  for (Job& job : plan.jobs) {
    require_few_cases(*job.operation, {request.cases});
    const bool checks_domain =
        decides || (request.purpose == Purpose::check && !request.cases.names_cases());
    if (checks_domain) {
      if (Domain domain(*job.operation, request.within); !domain.empty())
        job.domain = std::move(domain);
      // The edge cases lie all over the domain.
      if (request.within.empty())
        session.planner.add_cases(job, {.seed = request.cases.seed}, false);
    } else if (!request.within.empty()) {
      invalid(
          "--within narrows the drawn cases, and none are drawn with --set, --suite or --input");
    }
    if (decides && job.domain && !request.cases.names_cases()) {
      if (request.budget_s == 0.0)
        invalid("--budget 0 leaves no time for a search; name the cases, as in --suite speed");
      job.timed_domain.emplace(*job.operation, request.within, true);
    } else if (decides || !checks_domain) {
      session.planner.add_cases(job, request.cases, request.purpose != Purpose::check);
    }
  }
}

}  // namespace

WorkerOptions worker_options(const Installation& installation, const Request& request) {
  WorkerOptions options{installation.worker(), request.gpu, request.timeout_s};
  for (const auto& paths :
       {request.plugins, request.plugin_path, {request.old_build, request.new_build}}) {
    if (std::ranges::none_of(paths, is_python)) continue;
    options.program = installation.python_worker();
    options.interpreter = request.python;
    options.heap_meter = installation.heap_meter();
  }
  return options;
}

RunPlan plan_run(Session& session, const Request& request) {
  RunPlan plan{header_of(request)};
  (request.purpose == Purpose::reproduce ? plan_experiment : plan_selection)(session, request,
                                                                             plan);

  const bool searches =
      request.races_rivals() &&
      std::ranges::any_of(plan.jobs, [](const Job& job) { return job.timed_domain.has_value(); });
  plan.header.margin = request.margin.value_or(searches ? default_search_margin : default_margin);
  if (request.purpose == Purpose::compare)
    plan.header.overall_margin = request.margin.value_or(default_margin);

  const std::vector<VariantRecord> variants = plan.results().variants;
  for (const std::string& filter : request.required) {
    if (std::ranges::any_of(variants,
                            [&](const VariantRecord& v) { return matches(filter, v.own_name()); }))
      continue;
    select(session.registry, {filter});  // This has the better message for a typo.
    invalid("--require ", filter, " matches none of the variants in this run");
  }
  session.describer.dismiss();  // It holds a copy of the user's files.
  return plan;
}

}  // namespace assay
