// The files that a command is to write, and what each may replace.
#pragma once

#include "base/output.hpp"
#include "model/results.hpp"

#include <list>

namespace assay {

/// Claim each file before doing any work; the claim lasts as long as this object. It refuses a file
/// that is unwritable, an input of the command, already claimed, or of another kind. An empty name
/// claims nothing.
class Outputs {
 public:
  /// The runner claims `results_file` itself. It is named here so that no other output takes it.
  explicit Outputs(std::vector<std::string> inputs, const std::string& results_file = "")
      : inputs_(std::move(inputs)) {
    reserve(results_file);
  }

  void claim_merged(const std::string& file, const Results& merged);
  void claim_page(const std::string& file);
  void claim_plot(const std::string& file);
  void claim_benchmarks(const std::string& file);
  void claim_array(const std::string& file);
  /// The file may be replaced if one of the marks is near its start.
  void claim_with_mark(const std::string& file, const char* kind,
                       const std::vector<std::string_view>& marks);

 private:
  void reserve(const std::string& file);
  /// Returns whether the file holds anything.
  bool claim(const std::string& file);

  std::vector<std::string> inputs_;
  std::vector<std::filesystem::path> claimed_;
  std::list<WriteLock> locks_;
};

}  // namespace assay
