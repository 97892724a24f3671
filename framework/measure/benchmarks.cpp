#include "measure/benchmarks.hpp"

#include "support/text.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <deque>

namespace assay {
namespace {

// The iterations are fixed, from a pilot: Google Benchmark puts no wall limit on manual time.
constexpr double budget_ms = 300;
constexpr int least_iterations = 5;
constexpr int most_iterations = 50;

class SilentReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

/// Holds the workers of one field at a time, so that fields do not compete for memory.
class Bench {
 public:
  Bench(Campaign& campaign, bool with_progress)
      : campaign_(campaign), with_progress_(with_progress) {}

  bool empty() const { return jobs_.empty(); }

  /// One sample of each variant that passed, which is then thrown away.
  void pilot(Lab& lab, const Field& field, const CaseSpec& spec, CaseResult& result) {
    for (std::size_t i = 0; i < field.contestants.size(); ++i) {
      Entry& entry = result.entries[i];
      if (entry.outcome != Outcome::passed || !entry.samples.empty()) continue;
      lab.sample(spec, field.contestants[i], timing(result), entry);
      if (entry.outcome != Outcome::passed) continue;
      pilot_ms_[{&spec, i}] = entry.samples[0].prepare_ms + entry.samples[0].run_ms;
      entry.samples.clear();
    }
  }

  void add(const Field& field, const CaseSpec& spec, CaseResult& result) {
    for (std::size_t i = 0; i < field.contestants.size(); ++i) {
      Entry& entry = result.entries[i];
      if (entry.outcome != Outcome::passed || !entry.samples.empty()) continue;
      const double iterations = std::clamp<double>(budget_ms / pilot_ms_.at({&spec, i}),
                                                   least_iterations, most_iterations);
      const Job& job =
          jobs_.emplace_back(Job{&field, &spec, &field.contestants[i], &result, &entry});
      const std::string name = entry.variant + "/" + join(words(result.label), "/");
      benchmark::RegisterBenchmark(name.c_str(),
                                   [this, &job](benchmark::State& state) { time(job, state); })
          ->UseManualTime()
          ->Iterations(static_cast<int>(iterations))
          ->Unit(benchmark::kMillisecond);
    }
  }

 private:
  struct Job {
    const Field* field;
    const CaseSpec* spec;
    const Contestant* contestant;
    const CaseResult* result;
    Entry* entry;
  };

  Timing timing(const CaseResult& result) const {
    return {result.wall_clock, campaign_.results().warm_cache};
  }

  void time(const Job& job, benchmark::State& state) {
    if (field_ != job.field) {
      lab_.reset();
      lab_.emplace(*job.field, campaign_.settings());
      field_ = job.field;
    }
    show_progress(job);

    Entry& entry = *job.entry;
    double prepare_ms = 0;
    for ([[maybe_unused]] auto iteration : state) {
      // Once failed, every repetition fails: 1.7.1 crashes if only the first does.
      if (entry.outcome == Outcome::passed) {
        lab_.value().sample(*job.spec, *job.contestant, timing(*job.result), entry);
      }
      if (entry.outcome != Outcome::passed) {
        state.SkipWithError(printable(entry.reason).c_str());
        break;
      }
      entry.samples.back().round = static_cast<int>(entry.samples.size()) - 1;
      state.SetIterationTime(entry.samples.back().run_ms / 1e3);
      prepare_ms += entry.samples.back().prepare_ms;
    }

    using benchmark::Counter;
    state.counters["items_per_second"] = {job.result->work.items,
                                          Counter::kIsIterationInvariantRate};
    state.counters["bytes_per_second"] = {job.result->work.bytes,
                                          Counter::kIsIterationInvariantRate};
    state.counters["prepare_ms"] = {prepare_ms, Counter::kAvgIterations};
    state.counters["workspace_bytes"] = static_cast<double>(entry.workspace_bytes);
    state.counters["error_share"] = entry.error_share;
    campaign_.checkpoint();
  }

  void show_progress(const Job& job) {
    if (!with_progress_) return;
    if (!progress_) progress_.emplace(static_cast<double>(jobs_.size()));
    if (&job != last_) progress_->begin(1);
    last_ = &job;
    progress_->show(0, "timing " + job.entry->variant + " on " + job.result->label);
  }

  Campaign& campaign_;
  bool with_progress_;
  std::map<std::pair<const CaseSpec*, std::size_t>, double> pilot_ms_;
  std::deque<Job> jobs_;
  const Field* field_ = nullptr;
  std::optional<Lab> lab_;
  const Job* last_ = nullptr;
  std::optional<Progress> progress_;
};

}  // namespace

void configure_benchmarks(std::vector<std::string> flags) {
  static std::string program = "assay";  // Google Benchmark keeps the pointer.
  std::vector<char*> arguments{program.data()};
  for (std::string& flag : flags) arguments.push_back(flag.data());
  int count = static_cast<int>(arguments.size());
  // It calls this on a value that it does not know, and would then exit with status 0.
  benchmark::Initialize(&count, arguments.data(), [] {
    std::fputs("assay: Google Benchmark refused the value of a --benchmark_* flag\n", stderr);
    std::exit(2);
  });
  if (count > 1) invalid("Google Benchmark does not know the flag ", arguments[1]);
}

std::size_t run_benchmarks(Campaign& campaign, bool own_output) {
  Bench bench(campaign, !own_output);
  campaign.run([&](Lab& lab, const Field& field, const CaseSpec& spec, CaseResult& result,
                   Progress& /*progress*/) { bench.pilot(lab, field, spec, result); });

  auto result = campaign.results().cases.begin();
  for (const Field& field : campaign.fields()) {
    for (const ScheduledCase& scheduled : field.cases) bench.add(field, scheduled.spec, *result++);
  }
  for (const auto& [device, facts] : campaign.results().devices)
    benchmark::AddCustomContext(device, facts.model);
  if (bench.empty()) return 0;

  SilentReporter silent;
  const std::size_t count = benchmark::RunSpecifiedBenchmarks(own_output ? nullptr : &silent);
  benchmark::ClearRegisteredBenchmarks();
  return count;
}

}  // namespace assay
