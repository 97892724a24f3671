#include "cli/outputs.hpp"

#include "campaign/shards.hpp"
#include "io/array.hpp"
#include "io/files.hpp"
#include "results/results_file.hpp"
#include "support/text.hpp"

namespace assay {
namespace {

Results results_in(const std::string& file) {
  try {
    return read_results(file);
  } catch (const Error& error) {
    invalid(file, " would be overwritten, so choose another name or remove it. ", error.what());
  }
}

[[noreturn]] void refuse_to_replace(const std::string& file, const Results& earlier) {
  if (!earlier.complete) {
    invalid(file, " holds a run that was cut short; finish that with --resume, or remove the file ",
            "to start again");
  }
  invalid(file, " holds ",
          earlier.whole() ? "a whole run" : shards_text(earlier.shards.held, earlier.shards.count),
          ", and would be overwritten; choose another name for --results");
}

}  // namespace

bool Outputs::claim(const std::string& file) {
  if (file.empty()) return false;
  for (const std::string& name : inputs_) {
    for (const auto& input : files_of(name)) {
      std::error_code ignored;
      if (holds_data(file) && std::filesystem::equivalent(file, input, ignored))
        invalid(file, " is one of this run's inputs, and would be overwritten");
    }
  }
  std::error_code ignored;
  if (!std::filesystem::is_other(file, ignored) && contains(claimed_, resolved(file)))
    invalid("two outputs name the same file, ", file);
  claimed_.push_back(resolved(file));
  locks_.emplace_back(file);
  return holds_data(file);
}

void Outputs::claim_results(const std::string& file, const Results& header, bool resume) {
  if (!claim(file) || resume) return;
  const Results earlier = results_in(file);
  const bool same_shard =
      earlier.shards.held == header.shards.held && earlier.shards.count == header.shards.count;
  if (earlier.complete ? !earlier.whole() && !same_shard : has_results(earlier))
    refuse_to_replace(file, earlier);
}

void Outputs::claim_merged(const std::string& file, const Results& merged) {
  if (!claim(file)) return;
  const Results earlier = results_in(file);
  const bool superseded = earlier.complete && holds_cases_of(merged, earlier) &&
                          std::ranges::includes(merged.shards.held, earlier.shards.held);
  if (!superseded && !(earlier.whole() && merged.whole())) refuse_to_replace(file, earlier);
}

void Outputs::claim_with_mark(const std::string& file, const char* kind,
                              const std::vector<std::string_view>& marks) {
  if (!claim(file)) return;
  const std::string head = read_head(file, 1024);
  if (std::ranges::none_of(marks, [&](auto mark) { return head.find(mark) != head.npos; }))
    invalid(file, " is not ", kind, ", and would be overwritten; choose another name or remove it");
}

void Outputs::claim_page(const std::string& file) {
  claim_with_mark(file, "a page that Assay wrote",
                  {"<style>\n:root{color-scheme:light dark;--paper:"});
}

void Outputs::claim_plot(const std::string& file) {
  claim_with_mark(file, "a plot that Assay wrote", {R"(2000/svg" class="plot" role="img")"});
}

void Outputs::claim_benchmarks(const std::string& file) {
  claim_with_mark(file, "an output of Google Benchmark",
                  {"{\n  \"context\": {\n    \"date\"", "\nRun on ("});
}

void Outputs::claim_array(const std::string& file) {
  if (file.empty()) return;
  for (const auto& part : files_of(file)) claim(part);
  require_array_output(file);
}

}  // namespace assay
