#include "campaign/sanitize.hpp"

#include "io/files.hpp"
#include "io/temporary.hpp"
#include "results/detectors.hpp"
#include "support/text.hpp"

#include <unistd.h>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>

namespace assay {
namespace {

namespace fs = std::filesystem;

/// Instrumented kernels are this much slower.
constexpr double slowdown = 20;
constexpr std::size_t lines_quoted = 3;

/// The tool counts its own troubles as errors too, and begins them as it begins a race.
bool is_about_the_tool(const std::string& line) {
  const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
  if (has("Race reported") || has(" hazard")) return false;
  return line.starts_with("Error: ") || has("Internal Sanitizer Error") || has("not supported");
}

class Log {
 public:
  const std::string& path() const { return file_.path(); }

  /// Nothing if the tool counted no error. Throws if it could not do its work.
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

/// A tool reports when it likes, so only a worker that has ended is known to be clean.
std::optional<std::string> complaint_about(std::span<const std::size_t> cases, const Field& field,
                                           LabSettings settings) {
  const Log log;
  settings.launcher.insert(settings.launcher.end(), {"--log-file", log.path()});
  Lab lab(field, settings);
  if (!lab.unavailable().empty())
    throw Error(ASSAY_UNAVAILABLE, "under compute-sanitizer, " + lab.unavailable());
  Entry entry;
  for (const std::size_t index : cases) {
    CaseSpec spec = field.cases[index].spec;
    spec.companion_file.clear();  // Its kernels are not the variant's.
    entry = lab.apply(spec, field.contestants[0], false).entry;
    if (entry.outcome != Outcome::passed) break;
  }
  lab.retire_workers();
  if (auto complaint = log.complaint()) return complaint;
  if (entry.outcome != Outcome::passed)
    throw Error(ASSAY_UNAVAILABLE, "under compute-sanitizer, " + entry.reason);
  return std::nullopt;
}

struct Complaint {
  std::size_t index;
  std::string text;
};

/// Halves the suspects until one case is left.
std::optional<Complaint> first_complaint(std::span<const std::size_t> suspects, const Field& field,
                                         const LabSettings& settings) {
  const std::optional<std::string> of_all = complaint_about(suspects, field, settings);
  if (!of_all) return std::nullopt;
  while (suspects.size() > 1) {
    const auto half = suspects.first(suspects.size() / 2);
    suspects = complaint_about(half, field, settings) ? half : suspects.subspan(half.size());
  }
  return Complaint{suspects[0],
                   complaint_about(suspects, field, settings)
                       .value_or(*of_all + " (on one of its cases, but not on this one alone)")};
}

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

void sanitize(const std::string& program, const Field& field, const LabSettings& settings,
              std::span<CaseResult> results, SanitizedBy& done,
              const std::function<void(const std::string&)>& announce) {
  Field alone = field;
  for (std::size_t contestant = 0; contestant < field.contestants.size(); ++contestant) {
    alone.contestants = {field.contestants[contestant]};
    const std::string& name = alone.contestants[0].record.name;
    for (const char* tool : detector::sanitizers) {
      std::vector<std::size_t> passed;
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].entries[contestant].outcome == Outcome::passed) passed.push_back(i);
      }
      if (passed.empty() || (done.contains(name) && contains(done[name], tool))) continue;
      announce(concat(tool, " on ", name));
      const LabSettings under{settings.gpu,
                              slowdown * settings.timeout_s,
                              {program, "--tool", tool, "--report-api-errors", "no"}};
      if (const auto found = first_complaint(passed, alone, under))
        results[found->index].entries[contestant].fail(Outcome::wrong, found->text, tool);
      done[name].emplace_back(tool);
    }
  }
}

}  // namespace assay
