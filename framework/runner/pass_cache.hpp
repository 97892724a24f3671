// Remembers which builds of which variants have passed the check that `decide` begins with, so that
// an unchanged rival is not checked again.
#pragma once

#include "runner/plan/run_plan.hpp"

#include <filesystem>

namespace assay {

class PassCache {
 public:
  /// With an empty folder it remembers nothing. `check` says all else that an outcome depends on.
  PassCache(std::filesystem::path folder, std::string check)
      : folder_(std::move(folder)), check_(std::move(check)) {}

  /// Sets `checked_on` for each rival that has passed before, unless the user named it as a
  /// subject.
  void recall(Job& job) const;
  /// Stores the variants that ran, and failed no case. A folder that cannot be written is no error.
  void store(const Job& job, const std::string& date) const;

 private:
  std::string key_of(const VariantRecord& variant) const;
  std::filesystem::path file_of(const VariantRecord& variant) const;

  std::filesystem::path folder_;
  std::string check_;
};

}  // namespace assay
