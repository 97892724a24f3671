#include "measure/benchmarks.hpp"

#include "support/text.hpp"

#include <benchmark/benchmark.h>
#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <deque>
#include <ranges>

namespace assay {
namespace {

// The iterations are fixed, from a pilot: Google Benchmark puts no wall limit on manual time. They
// run as one batch, since a count that it is told becomes part of the benchmark's name.
constexpr double budget_ms = 300;
constexpr int least_iterations = 5;
constexpr int most_iterations = 50;

class SilentReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

/// Reports into a string, and not into the file that the library has opened.
template <class Reporter>
class Redirected final : public Reporter {
 public:
  explicit Redirected(std::ostream& text, auto... options) : Reporter(options...), text_(text) {}

  bool ReportContext(const benchmark::BenchmarkReporter::Context& context) override {
    this->SetOutputStream(&text_);
    this->SetErrorStream(&text_);
    return Reporter::ReportContext(context);
  }

 private:
  std::ostream& text_;
};

std::unique_ptr<benchmark::BenchmarkReporter> file_reporter(const std::string& format,
                                                            std::ostream& text) {
  using Console = benchmark::ConsoleReporter;
  if (format == "json") return std::make_unique<Redirected<benchmark::JSONReporter>>(text);
  if (format == "console") return std::make_unique<Redirected<Console>>(text, Console::OO_None);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  return std::make_unique<Redirected<benchmark::CSVReporter>>(text);
#pragma GCC diagnostic pop
}

/// The last value that the flags give, or else the environment, as Google Benchmark reads them.
std::optional<std::string> flag_value(const std::vector<std::string>& flags,
                                      const std::string& name) {
  for (const std::string& flag : flags | std::views::reverse) {
    if (flag == "--" + name) return "";
    if (flag.starts_with("--" + name + "=")) return flag.substr(flag.find('=') + 1);
  }
  const char* value = std::getenv(boost::to_upper_copy(name).c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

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
      const Job& job = jobs_.emplace_back(
          Job{&field, &spec, &field.contestants[i], &result, &entry, static_cast<int>(iterations)});
      const std::string name = entry.variant + "/" + join(words(result.label), "/");
      benchmark::RegisterBenchmark(name.c_str(),
                                   [this, &job](benchmark::State& state) { time(job, state); })
          ->UseManualTime()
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
    int iterations;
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
    while (state.KeepRunningBatch(job.iterations)) {
      for (int i = 0; i < job.iterations && entry.outcome == Outcome::passed; ++i) {
        lab_.value().sample(*job.spec, *job.contestant, timing(*job.result), entry);
        if (entry.outcome != Outcome::passed) break;
        entry.samples.back().round = static_cast<int>(entry.samples.size()) - 1;
        state.SetIterationTime(entry.samples.back().run_ms / 1e3);
        prepare_ms += entry.samples.back().prepare_ms;
      }
      // Once failed, every repetition fails: 1.7.1 crashes if only the first does.
      if (entry.outcome != Outcome::passed) state.SkipWithError(printable(entry.reason).c_str());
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

BenchmarkOutput configure_benchmarks(std::vector<std::string> flags) {
  for (const char* name : {"benchmark_min_time", "benchmark_min_warmup_time"}) {
    if (!flag_value(flags, name)) continue;
    invalid("--", name, " cannot be honoured: Assay warms up, and chooses the iterations, itself. ",
            "For more samples, give --benchmark_repetitions");
  }
  const BenchmarkOutput output{
      .to_stdout =
          flag_value(flags, "benchmark_format") || flag_value(flags, "benchmark_list_tests"),
      .file = flag_value(flags, "benchmark_out").value_or(""),
      .file_format = flag_value(flags, "benchmark_out_format").value_or("json")};
  flags.emplace_back("--benchmark_min_time=" ASSAY_BENCHMARK_ONE_BATCH);
  if (!output.file.empty()) flags.emplace_back("--benchmark_out=/dev/null");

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
  return output;
}

BenchmarkRun run_benchmarks(Campaign& campaign, const BenchmarkOutput& output) {
  Bench bench(campaign, !output.to_stdout);
  campaign.run([&](Lab& lab, const Field& field, const CaseSpec& spec, CaseResult& result,
                   Progress& /*progress*/) { bench.pilot(lab, field, spec, result); });

  auto result = campaign.results().cases.begin();
  for (const Field& field : campaign.fields()) {
    for (const ScheduledCase& scheduled : field.cases) bench.add(field, scheduled.spec, *result++);
  }
  for (const auto& [device, facts] : campaign.results().devices)
    benchmark::AddCustomContext(device, facts.model);
  if (bench.empty()) return {};

  SilentReporter silent;
  std::ostringstream text;
  const auto to_file = output.file.empty() ? nullptr : file_reporter(output.file_format, text);
  const std::size_t count =
      benchmark::RunSpecifiedBenchmarks(output.to_stdout ? nullptr : &silent, to_file.get());
  benchmark::ClearRegisteredBenchmarks();
  return {count, text.str()};
}

}  // namespace assay
