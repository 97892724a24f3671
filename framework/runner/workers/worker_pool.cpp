#include "runner/workers/worker_pool.hpp"

#include "base/files.hpp"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

/// Maps the name that the loader uses for a library to its path.
using Libraries = std::map<std::string, std::string>;

/// Python plugins of two folders could import two modules by one name, at any time.
constexpr const char* python_folder = "/";

Libraries libraries_of(const std::string& plugin, WorkerClient& prober) {
  if (is_python(plugin))
    return {{python_folder, std::filesystem::path(source_of(plugin)).parent_path()}};
  Libraries libraries;
  for (const std::filesystem::path file : prober.libraries_of(plugin))
    libraries[file.filename()] = file;
  return libraries;
}

bool clash(const Libraries& a, const Libraries& b) {
  return std::any_of(a.begin(), a.end(), [&](const auto& library) {
    const auto other = b.find(library.first);
    return other != b.end() && other->second != library.second &&
           (library.first == python_folder ||
            file_hash(other->second) != file_hash(library.second));
  });
}

Outcome outcome_of(assay_status status) {
  switch (status) {
    case ASSAY_UNSUPPORTED: return Outcome::unsupported;
    case ASSAY_UNAVAILABLE: return Outcome::not_run;
    case status_timed_out: return Outcome::timed_out;
    default: return Outcome::crashed;
  }
}

bool is_failure(const WorkerError& error) { return is_failure(outcome_of(error.status())); }

/// A failure in the operation's own code, which is no variant's fault.
struct OperationFailure {
  WorkerError error;
};

template <class Step>
auto operation_step(Step step) {
  try {
    return step();
  } catch (const WorkerError& error) {
    if (error.status() == ASSAY_UNAVAILABLE || error.status() == status_timed_out) throw;
    throw OperationFailure{error};
  }
}

Transfers stage(WorkerClient& worker, const CaseSpec& spec, const VariantSpec& variant,
                Staging staging) {
  operation_step([&] { worker.open(spec); });
  worker.require_support(variant);
  return operation_step([&] { return worker.stage(staging); });
}

Evaluation perform(WorkerClient& worker, const VariantSpec& variant, const Task& task) {
  Staging staging{task.effort.once ? References::first_draw : References::all_draws, task.timed};
  if (task.timing)
    staging = {task.timing->judged ? References::first_draw : References::none, false,
               task.timing->round_seed};
  const Transfers transfers = stage(worker, task.spec, variant, staging);
  return {task.timing ? worker.sample(variant, *task.timing) : worker.check(variant, task.effort),
          transfers};
}

}  // namespace

WorkerPool::WorkerPool(const std::string& device, const std::vector<SelectedVariant>& variants,
                       WorkerOptions options)
    : options_(std::move(options)), device_(device) {
  assign_workers(device, variants);
  try {
    describe_device(false);
  } catch (const Error& error) {
    unavailable_ = error.what();
  }
}

void WorkerPool::assign_workers(const std::string& device,
                                const std::vector<SelectedVariant>& variants) {
  std::vector<Libraries> loaded(1);
  const bool foreign = std::ranges::any_of(
      variants, [](const SelectedVariant& variant) { return !variant.info->argument.empty(); });
  WorkerOptions plain = options_;
  plain.launcher.clear();
  WorkerClient prober(plain);
  for (const SelectedVariant& variant : variants) {
    if (!foreign || variants.size() == 1 || !variant.info->load_error.empty() ||
        worker_of_file_.contains(variant.info->file))
      continue;
    const Libraries needed = libraries_of(variant.info->file, prober);
    auto home =
        std::ranges::find_if(loaded, [&](const Libraries& there) { return !clash(needed, there); });
    if (home == loaded.end()) home = loaded.emplace(home);
    home->insert(needed.begin(), needed.end());
    worker_of_file_[variant.info->file] = home - loaded.begin();
  }
  while (workers_.size() < loaded.size()) workers_.emplace_back(options_, device);
}

DeviceFacts WorkerPool::describe_device(bool with_ceilings) {
  try {
    return workers_[0].describe_device(with_ceilings);
  } catch (const WorkerError& error) {
    if (!is_failure(error)) throw;
    return workers_[0].describe_device(with_ceilings);  // It may have been killed from outside.
  }
}

ClockReading WorkerPool::read_clock() {
  try {
    return last_worker_ != nullptr ? last_worker_->read_clock() : ClockReading{};
  } catch (const WorkerError&) {  // It was killed, and the next evaluation starts another.
    return {};
  }
}

double WorkerPool::now_s() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void WorkerPool::restart() {
  for (WorkerClient& worker : workers_) worker.dismiss();
}

void WorkerPool::retire() {
  for (WorkerClient& worker : workers_) worker.retire();
}

void WorkerPool::attempt(const SelectedVariant& variant, VariantResult& entry,
                         const std::function<void(WorkerClient&)>& task) {
  for (const std::string& obstacle : {unavailable_, variant.info->load_error}) {
    if (!obstacle.empty()) return entry.fail(Outcome::not_run, obstacle);
  }
  WorkerClient& worker = workers_[worker_of_file_[variant.info->file]];
  last_worker_ = &worker;
  const std::string& name = variant.record.name;
  std::vector<Task> earlier;
  // A tool's log covers one worker, so a failure under a tool is not retried.
  bool variant_failed = !options_.launcher.empty();
  bool operation_failed = false;
  std::string incident;
  for (;;) {
    const int generation = worker.generation();
    const auto note = [&](const WorkerError& error) {
      const std::string others = history_.last_other(name, worker, generation);
      incident = error.what() + (others.empty() ? "" : ", and " + others + " had run before it");
    };
    try {
      for (const Task& before : earlier) perform(worker, variant.spec(), before);
      task(worker);
      if (!incident.empty()) entry.unrepeated = incident;
      return;
    } catch (const OperationFailure& failure) {
      if (std::exchange(operation_failed, true))
        throw std::runtime_error(concat("the operation itself failed: ", failure.error.what()));
      note(failure.error);
    } catch (const WorkerError& error) {
      if (!is_failure(error) || std::exchange(variant_failed, true))
        return entry.fail(outcome_of(error.status()), error.what(), error.detector);
      note(error);
      earlier = history_.take(name, worker, generation);
    }
    worker.dismiss();
  }
}

Evaluation WorkerPool::evaluate(const SelectedVariant& variant, const Task& task) {
  if (rehearsal_) rehearsal_->finish();  // Its memory could look like the variant's.
  rehearsal_.reset();
  Evaluation found;
  attempt(variant, found.result, [&](WorkerClient& worker) {
    const auto start = std::chrono::steady_clock::now();
    const int generation = worker.generation();
    found = perform(worker, variant.spec(), task);
    const auto took = std::chrono::steady_clock::now() - start;
    found.cost_s = std::chrono::duration<double>(took).count();
    history_.add(variant.record.name, worker, generation, task, took);
  });
  return found;
}

bool WorkerPool::supports(const PlannedCase& planned, const SelectedVariant& variant) {
  VariantResult entry{.outcome = Outcome::passed};
  attempt(variant, entry, [&](WorkerClient& worker) {
    operation_step([&] { worker.open(planned.spec); });
    worker.require_support(variant.spec());
  });
  return has_run(entry.outcome);  // If it crashed, a check will say so.
}

Evaluation WorkerPool::check(const PlannedCase& planned, const SelectedVariant& variant,
                             Effort effort) {
  return evaluate(variant,
                  {planned.spec, {}, effort, planned.result.timed && !planned.result.drawn});
}

void WorkerPool::rehearse(const PlannedCase& planned, const SelectedVariant& variant) {
  if (!rehearsal_) rehearsal_.emplace(options_, device_);
  rehearsal_->add(planned.spec, variant.spec());
}

Evaluation WorkerPool::sample(const PlannedCase& planned, const SelectedVariant& variant,
                              Timing timing) {
  return evaluate(variant, {planned.spec, timing});
}

Applied WorkerPool::apply(const CaseSpec& spec, const SelectedVariant& variant, bool judged) {
  Applied applied;
  // The reference may need more memory or time than there is, and the result is still wanted.
  const auto if_affordable = [&](const auto& step) {
    try {
      if (judged && applied.unjudged.empty()) operation_step(step);
    } catch (const WorkerError& error) {
      applied.unjudged = error.what();
    }
  };
  attempt(variant, applied.entry, [&](WorkerClient& worker) {
    operation_step([&] { worker.open(spec); });
    worker.require_support(variant.spec());
    if_affordable([&] { worker.stage({References::first_draw}, options_.timeout_s); });
    if (!applied.unjudged.empty()) worker.dismiss();
    stage(worker, spec, variant.spec(), {});
    applied.result = worker.apply(variant.spec());
    applied.entry.outcome = Outcome::passed;
    if_affordable([&] { applied.entry = worker.judge(variant.spec()); });
  });
  return applied;
}

}  // namespace assay
