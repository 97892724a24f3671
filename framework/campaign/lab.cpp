#include "campaign/lab.hpp"

#include "io/files.hpp"
#include "results/detectors.hpp"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

/// Files by the name that the loader knows them by.
using Libraries = std::map<std::string, std::string>;

Libraries libraries_of(const std::string& plugin, Supervisor& prober) {
  Libraries libraries;
  for (const std::filesystem::path file : prober.libraries_of(plugin))
    libraries[file.filename()] = file;
  return libraries;
}

bool clash(const Libraries& a, const Libraries& b) {
  return std::any_of(a.begin(), a.end(), [&](const auto& library) {
    const auto other = b.find(library.first);
    return other != b.end() && other->second != library.second &&
           file_hash(other->second) != file_hash(library.second);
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

/// The failure of a step of the operation's, which is no variant's fault.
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

Transfers stage(Supervisor& worker, const CaseSpec& spec, const VariantSpec& variant,
                Staging staging) {
  operation_step([&] { worker.open(spec); });
  worker.require_support(variant);
  return operation_step([&] { return worker.stage(staging); });
}

/// Gives the worker the request, and returns the variant's entry.
Entry perform(Supervisor& worker, const VariantSpec& variant, const Request& request,
              Transfers* transfers = nullptr) {
  const References references = request.timing ? References::first_draw : References::all_draws;
  const Transfers found = stage(worker, request.spec, variant, {references, request.timed});
  if (transfers != nullptr) *transfers = found;
  return request.timing ? worker.sample(variant, *request.timing)
                        : worker.check(variant, request.repeat_ms);
}

}  // namespace

Lab::Lab(const Field& field, LabSettings settings) : settings_(std::move(settings)) {
  assign_workers(field);
  try {
    describe_device(false);
  } catch (const Error& error) {
    unavailable_ = error.what();
  }
}

void Lab::assign_workers(const Field& field) {
  std::vector<Libraries> loaded(1);
  const bool foreign = std::any_of(field.contestants.begin(), field.contestants.end(),
                                   [](const Contestant& c) { return !c.info->argument.empty(); });
  Supervisor prober({cpu_device}, settings_.timeout_s);
  for (const Contestant& contestant : field.contestants) {
    if (!foreign || !contestant.info->load_error.empty()) continue;
    const Libraries needed = libraries_of(contestant.spec.file, prober);
    auto home = std::find_if(loaded.begin(), loaded.end(),
                             [&](const Libraries& there) { return !clash(needed, there); });
    if (home == loaded.end()) home = loaded.emplace(home);
    home->insert(needed.begin(), needed.end());
    worker_of_file_[contestant.spec.file] = home - loaded.begin();
  }
  while (workers_.size() < loaded.size()) {
    workers_.emplace_back(DeviceSpec{field.device, settings_.gpu}, settings_.timeout_s,
                          settings_.launcher);
  }
}

DeviceFacts Lab::describe_device(bool with_ceilings) {
  try {
    return workers_[0].describe_device(with_ceilings);
  } catch (const WorkerError& error) {
    if (!is_failure(error)) throw;
    return workers_[0].describe_device(with_ceilings);  // It may have been killed from outside.
  }
}

void Lab::replace_workers() {
  for (Supervisor& worker : workers_) worker.dismiss();
}

void Lab::retire_workers() {
  for (Supervisor& worker : workers_) worker.retire();
}

void Lab::attempt(const Contestant& contestant, Entry& entry,
                  const std::function<void(Supervisor&)>& task) {
  for (const std::string& obstacle : {unavailable_, contestant.info->load_error}) {
    if (!obstacle.empty()) return entry.fail(Outcome::not_run, obstacle);
  }
  Supervisor& worker = workers_[worker_of_file_[contestant.spec.file]];
  const std::string& name = contestant.record.name;
  std::vector<Request> earlier;
  // A tool's log is of one worker, so under a tool there is no second.
  bool variant_failed = !settings_.launcher.empty();
  bool operation_failed = false;
  std::string incident;
  for (;;) {
    const int generation = worker.generation();
    const auto note = [&](const WorkerError& error) {
      const std::string others = history_.last_but(name, worker, generation);
      incident = error.what() + (others.empty() ? "" : ", and " + others + " had run before it");
    };
    try {
      for (const Request& request : earlier) perform(worker, contestant.spec, request);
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

Entry Lab::ask(const Contestant& contestant, const Request& request, Transfers* transfers) {
  Entry entry;
  attempt(contestant, entry, [&](Supervisor& worker) {
    const auto start = std::chrono::steady_clock::now();
    const int generation = worker.generation();
    entry = perform(worker, contestant.spec, request, transfers);
    history_.add(contestant.record.name, worker, generation, request,
                 std::chrono::steady_clock::now() - start);
  });
  return entry;
}

void Lab::check(const CaseSpec& spec, const Contestant& contestant, double repeat_ms,
                CaseResult& result) {
  Transfers transfers{result.upload_ms, result.download_ms};
  Entry entry = ask(contestant, {spec, {}, repeat_ms, result.timed}, &transfers);
  result.upload_ms = transfers.upload_ms;
  result.download_ms = transfers.download_ms;
  entry.variant = contestant.record.name;
  if (!result.timed) entry.create_ms = 0;
  result.entries.push_back(entry);
}

void Lab::sample(const CaseSpec& spec, const Contestant& contestant, Timing timing, Entry& entry) {
  const Entry one = ask(contestant, {spec, timing}, nullptr);
  if (!one.unrepeated.empty()) entry.unrepeated = one.unrepeated;
  if (one.outcome != Outcome::passed)
    return entry.fail(one.outcome, one.reason, detector::timed_output);
  entry.samples.push_back(one.samples.at(0));
}

Applied Lab::apply(const CaseSpec& spec, const Contestant& contestant, bool judged) {
  Applied applied;
  // The reference may need more memory or time than there is, and the result is still wanted.
  const auto if_affordable = [&](const auto& step) {
    try {
      if (judged && applied.unjudged.empty()) operation_step(step);
    } catch (const WorkerError& error) {
      applied.unjudged = error.what();
    }
  };
  attempt(contestant, applied.entry, [&](Supervisor& worker) {
    operation_step([&] { worker.open(spec); });
    worker.require_support(contestant.spec);
    if_affordable([&] { worker.stage({References::first_draw}, settings_.timeout_s); });
    if (!applied.unjudged.empty()) worker.dismiss();
    stage(worker, spec, contestant.spec, {});
    applied.result = worker.apply(contestant.spec);
    applied.entry.outcome = Outcome::passed;
    if_affordable([&] { applied.entry = worker.judge(contestant.spec); });
  });
  return applied;
}

}  // namespace assay
