#include "runner/stages/sanitize.hpp"

#include "base/files.hpp"
#include "base/temporary.hpp"
#include "base/text.hpp"
#include "model/detectors.hpp"
#include "runner/workers/worker_pool.hpp"

#include <unistd.h>
#include <boost/algorithm/string/trim.hpp>

#include <span>

namespace assay {
namespace {

namespace fs = std::filesystem;

/// Instrumented kernels are this much slower.
constexpr double slowdown = 20;
constexpr std::size_t lines_quoted = 3;
constexpr std::size_t max_drawn = 100;

/// The tool counts its own failures as errors too, with the same prefix as a data race.
bool is_about_the_tool(const std::string& line) {
  const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
  if (has("Race reported") || has(" hazard")) return false;
  return line.starts_with("Error: ") || has("Internal Sanitizer Error") || has("not supported");
}

class Log {
 public:
  const std::string& path() const { return file_.path(); }

  /// Returns the tool's report, or nothing if it counted no error. Throws if the tool failed.
  std::optional<std::string> complaint() const {
    std::vector<std::string> lines;
    std::string summary;
    for (std::string line : split(read_text_file(path(), 1 << 30), '\n')) {
      boost::trim_if(line, [](char c) { return c == '=' || c == ' '; });
      if (line.find("SUMMARY: ") != std::string::npos) {
        if (summary.empty()) summary = line;
      } else if (!line.empty() && line != "COMPUTE-SANITIZER" && lines.size() < lines_quoted) {
        lines.push_back(line);
      }
    }
    if (summary.empty())
      throw Error(ASSAY_UNAVAILABLE, "compute-sanitizer gave no summary. " + join(lines, " "));
    const auto first = std::ranges::find_if(lines, [](const std::string& line) {
      return !line.starts_with("Warning: ") || is_about_the_tool(line);
    });
    if (first != lines.end() && is_about_the_tool(*first))
      throw Error(ASSAY_UNAVAILABLE, "compute-sanitizer cannot work here: " + join(lines, " "));
    if (summary.find("SUMMARY: 0 ") != std::string::npos) return std::nullopt;
    return join(lines, " ");
  }

 private:
  Temporary file_{make_private_file()};
};

/// One variant under one tool.
struct ToolRun {
  using Cases = std::span<PlannedCase* const>;

  /// A tool may delay its reports, so only a worker that has exited is known to be clean.
  std::optional<std::string> complaint_about(Cases cases) const {
    const Log log;
    WorkerOptions logged = options;
    logged.launcher.insert(logged.launcher.end(), {"--log-file", log.path()});
    WorkerPool workers(variant.record.device, {variant}, logged);
    if (!workers.unavailable().empty())
      throw Error(ASSAY_UNAVAILABLE, "under compute-sanitizer, " + workers.unavailable());
    VariantResult entry;
    for (const PlannedCase* planned : cases) {
      CaseSpec spec = planned->spec;
      spec.companion_file.clear();  // The companion's kernels are not the variant's.
      entry = workers.apply(spec, variant, false).entry;
      if (entry.outcome != Outcome::passed) break;
    }
    workers.retire();
    if (auto complaint = log.complaint()) return complaint;
    if (entry.outcome != Outcome::passed)
      throw Error(ASSAY_UNAVAILABLE, "under compute-sanitizer, " + entry.reason);
    return std::nullopt;
  }

  /// Finds the first reported case by bisection, and marks the variant as wrong on it.
  void fail_first_reported(Cases suspects, const char* tool) const {
    const std::optional<std::string> of_all = complaint_about(suspects);
    if (!of_all) return;
    while (suspects.size() > 1) {
      const Cases half = suspects.first(suspects.size() / 2);
      suspects = complaint_about(half) ? half : suspects.subspan(half.size());
    }
    const std::string reason = complaint_about(suspects).value_or(
        *of_all + " (on one of its cases, but not on this one alone)");
    suspects[0]->result.entry(variant.record.name)->fail(Outcome::wrong, reason, tool);
  }

  const SelectedVariant& variant;
  WorkerOptions options;
};

}  // namespace

std::string find_sanitizer() {
  std::vector<std::string> folders;
  for (const std::string variable : {"PATH", "CUDA_HOME", "CUDA_PATH"}) {
    const char* value = std::getenv(variable.c_str());
    if (value == nullptr) continue;
    for (const std::string& folder : split(value, ':'))
      folders.push_back(variable == "PATH" ? folder : folder + "/bin");
  }
  folders.emplace_back("/usr/local/cuda/bin");
  for (const fs::path folder : folders) {
    const fs::path program = folder / "compute-sanitizer";
    if (access(program.c_str(), X_OK) == 0) return fs::absolute(program);
  }
  throw Error(ASSAY_UNAVAILABLE,
              "--sanitize needs compute-sanitizer, which is neither on the PATH nor in CUDA_HOME");
}

void sanitize(const std::string& program, Job& job, const WorkerOptions& options, SanitizedBy& done,
              const std::function<void(const std::string&)>& announce) {
  for (const SelectedVariant& variant : job.variants) {
    const std::string& name = variant.record.name;
    for (const char* tool : detector::sanitizers) {
      std::vector<PlannedCase*> passed;
      for (PlannedCase& planned : job.cases) {
        // Under a tool, the drawn cases would take hours. A narrowed domain has no others.
        const VariantResult* entry = planned.result.entry(name);
        if (planned.result.drawn && (!job.cases[0].result.drawn || passed.size() >= max_drawn))
          continue;
        if (entry != nullptr && entry->outcome == Outcome::passed) passed.push_back(&planned);
      }
      if (passed.empty() || (done.contains(name) && contains(done[name], tool))) continue;
      announce(concat(tool, " on ", name));
      WorkerOptions under = options;
      under.timeout_s *= slowdown;
      under.launcher = {program, "--tool", tool, "--report-api-errors", "no"};
      ToolRun{variant, under}.fail_first_reported(passed, tool);
      done[name].emplace_back(tool);
    }
  }
}

}  // namespace assay
