// Gives `bench` the flags and the output formats of Google Benchmark. The runner takes the samples,
// and each is then replayed as one iteration.
#pragma once

#include "runner/runner.hpp"

namespace assay {

class GoogleBenchmark {
 public:
  /// Throws if a flag is unknown to the library or cannot be honoured.
  explicit GoogleBenchmark(std::vector<std::string> flags);

  /// Whether it prints to stdout, in place of Assay's report.
  bool prints() const { return lists_ || has_format_; }
  /// The name is empty if no file was requested.
  const std::string& output_file() const { return file_; }

  /// Applies the filter and the repetitions.
  void adjust(Request& request) const;
  /// Prints and writes what the flags ask for, and returns the number of benchmarks.
  std::size_t report(const Results& results) const;

 private:
  bool lists_;
  bool has_format_;
  std::string file_;
  std::string file_format_;
  int repetitions_;
};

}  // namespace assay
