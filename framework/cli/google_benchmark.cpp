#include "cli/google_benchmark.hpp"

#include "base/number.hpp"
#include "base/output.hpp"
#include "base/text.hpp"
#include "model/detectors.hpp"

#include <benchmark/benchmark.h>
#include <boost/algorithm/string/case_conv.hpp>

#include <regex.h>

#include <ranges>

namespace assay {
namespace {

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

/// Returns the flag's last value, or else its environment variable, as Google Benchmark does.
std::optional<std::string> flag_value(const std::vector<std::string>& flags,
                                      const std::string& name) {
  for (const std::string& flag : flags | std::views::reverse) {
    if (flag == "--" + name) return "";
    if (flag.starts_with("--" + name + "=")) return flag.substr(flag.find('=') + 1);
  }
  const char* value = std::getenv(boost::to_upper_copy(name).c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

std::string benchmark_name(const std::string& variant, const CaseResult& result) {
  return variant + "/" + join(words(result.label), "/");
}

/// Reports the samples from `first` on. They form one batch, since Google Benchmark would append an
/// explicit iteration count to the benchmark's name.
void replay_samples(benchmark::State& state, const CaseResult& result, const VariantResult& entry,
                    std::size_t first, std::size_t count) {
  if (entry.samples.empty()) return state.SkipWithError(printable(entry.reason).c_str());
  double prepare_ms = 0;
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(count))) {
    for (std::size_t i = first; i < first + count; ++i) {
      const Sample& sample = entry.samples[i % entry.samples.size()];
      state.SetIterationTime(sample.run_ms / 1e3);
      prepare_ms += sample.prepare_ms;
    }
  }
  using benchmark::Counter;
  state.counters["items_per_second"] = {result.work.items, Counter::kIsIterationInvariantRate};
  state.counters["bytes_per_second"] = {result.work.bytes, Counter::kIsIterationInvariantRate};
  state.counters["prepare_ms"] = {prepare_ms, Counter::kAvgIterations};
  state.counters["workspace_bytes"] = static_cast<double>(entry.workspace_bytes);
  state.counters["error_share"] = entry.error_share;
}

}  // namespace

GoogleBenchmark::GoogleBenchmark(std::vector<std::string> flags)
    : lists_(!contains(words("false 0 no off"),
                       flag_value(flags, "benchmark_list_tests").value_or("false"))),
      has_format_(flag_value(flags, "benchmark_format")),
      file_(flag_value(flags, "benchmark_out").value_or("")),
      file_format_(flag_value(flags, "benchmark_out_format").value_or("json")),
      repetitions_(static_cast<int>(
          parse_whole(flag_value(flags, "benchmark_repetitions").value_or("1")).value_or(0))) {
  if (repetitions_ < 1 || repetitions_ > 10'000)
    invalid("--benchmark_repetitions needs 1 to 10000");
  for (const char* name : {"benchmark_min_time", "benchmark_min_warmup_time"}) {
    if (!flag_value(flags, name)) continue;
    invalid("--", name, " cannot be honoured: Assay warms up, and chooses the iterations, itself. ",
            "For more samples, give --rounds or --benchmark_repetitions");
  }
  flags.emplace_back("--benchmark_min_time=" ASSAY_BENCHMARK_ONE_BATCH);
  if (!file_.empty()) flags.emplace_back("--benchmark_out=/dev/null");

  static std::string program = "assay";  // Google Benchmark keeps the pointer.
  std::vector<char*> arguments{program.data()};
  for (std::string& flag : flags) arguments.push_back(flag.data());
  int count = static_cast<int>(arguments.size());
  // The library calls this for an unknown value, and would otherwise exit with status 0.
  benchmark::Initialize(&count, arguments.data(), [] {
    std::fputs("assay: Google Benchmark refused the value of a --benchmark_* flag\n", stderr);
    std::exit(2);
  });
  if (count > 1) invalid("Google Benchmark does not know the flag ", arguments[1]);
}

void GoogleBenchmark::adjust(Request& request) const {
  request.repetitions = repetitions_;
  // As in the library, the filter is an extended regular expression, which a leading - negates.
  std::string filter = benchmark::GetBenchmarkFilter();
  if (filter.empty() || filter == "all") filter = ".";
  const bool negated = filter.starts_with('-');
  auto compiled = std::make_unique<regex_t>();
  if (regcomp(compiled.get(), filter.c_str() + (negated ? 1 : 0), REG_EXTENDED | REG_NOSUB) != 0)
    invalid("--benchmark_filter=", filter, ": needs a regular expression");
  const std::shared_ptr<regex_t> pattern(compiled.release(), [](regex_t* used) {
    regfree(used);
    delete used;
  });
  request.timing_filter = [=, lists = lists_](const std::string& variant,
                                              const CaseResult& result) {
    const std::string name = benchmark_name(variant, result) + "/manual_time";
    return !lists && (regexec(pattern.get(), name.c_str(), 0, nullptr, 0) == 0) != negated;
  };
}

std::size_t GoogleBenchmark::report(const Results& results) const {
  bool any = false;
  for (const CaseResult& result : results.cases) {
    for (const VariantResult& entry : result.entries) {
      if (entry.outcome != Outcome::passed && entry.detector != detector::timed_output) continue;
      const std::size_t count = std::max<std::size_t>(entry.samples.size() / repetitions_, 1);
      benchmark::RegisterBenchmark(
          benchmark_name(entry.variant, result).c_str(),
          [&, count, next = std::size_t{0}](benchmark::State& state) mutable {
            replay_samples(state, result, entry, next++ * count, count);
          })
          ->UseManualTime()
          ->Unit(benchmark::kMillisecond);
      any = true;
    }
  }
  if (!any) return 0;
  for (const auto& [device, facts] : results.devices)
    benchmark::AddCustomContext(device, facts.model);

  SilentReporter silent;
  std::ostringstream text;  // The library would not notice a full disk.
  const auto to_file = file_.empty() ? nullptr : file_reporter(file_format_, text);
  const std::size_t count =
      benchmark::RunSpecifiedBenchmarks(prints() ? nullptr : &silent, to_file.get());
  benchmark::ClearRegisteredBenchmarks();
  if (!text.view().empty()) write_text_file(file_, text.view());
  return count;
}

}  // namespace assay
