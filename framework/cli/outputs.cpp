#include "cli/outputs.hpp"

#include "analysis/shards.hpp"
#include "arrays/array.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

#include <assay/error.hpp>

namespace assay {

void Outputs::reserve(const std::string& file) {
  if (file.empty()) return;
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
}

bool Outputs::claim(const std::string& file) {
  if (file.empty()) return false;
  reserve(file);
  locks_.emplace_back(file);
  return holds_data(file);
}

void Outputs::claim_merged(const std::string& file, const Results& merged) {
  if (claim(file)) require_replaceable_by_merge(file, merged);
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
