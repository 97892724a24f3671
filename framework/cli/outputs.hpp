// The files that a command is to write, and what each may replace.
#pragma once

#include "io/output.hpp"
#include "results/results.hpp"

#include <list>

namespace assay {

/// A claim comes before any work, and lasts as long as this does. It refuses a file that cannot be
/// written, is one of the command's inputs, is claimed already, or holds another kind of thing.
/// An empty name claims nothing.
class Outputs {
 public:
  explicit Outputs(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

  /// For a run with these settings. It may replace a finished run, but no other shard.
  void claim_results(const std::string& file, const Results& header, bool resume);
  /// For a merge. Unless the file is a finished run and so is `merged`, it must lose no case.
  void claim_merged(const std::string& file, const Results& merged);
  void claim_page(const std::string& file);
  void claim_plot(const std::string& file);
  void claim_benchmarks(const std::string& file);
  void claim_array(const std::string& file);

 private:
  /// Says whether it holds anything.
  bool claim(const std::string& file);
  void claim_with_mark(const std::string& file, const char* kind,
                       const std::vector<std::string_view>& marks);

  std::vector<std::string> inputs_;
  std::vector<std::filesystem::path> claimed_;
  std::list<WriteLock> locks_;
};

}  // namespace assay
