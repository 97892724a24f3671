// Derives the exit status from the results.
#pragma once

#include "model/results.hpp"

#include <filesystem>

namespace assay {

enum ExitStatus { exit_fine = 0, exit_failed = 1, exit_bad_input = 2, exit_nothing_ran = 3 };

/// A filter, and the key=value pairs that a case must have.
struct KnownFailure {
  std::string filter;
  std::vector<std::string> settings;
};

/// Reads one known failure per line. A # begins a comment.
std::vector<KnownFailure> read_known_failures(const std::filesystem::path& path);

struct ExitPolicy {
  std::vector<std::string> required;  ///< Filters for which "not run" and "unsupported" fail.
  std::vector<KnownFailure> known_failures;
  std::string expected;  ///< If it is set, any other verdict fails.
};

struct Status {
  ExitStatus code = exit_fine;
  std::vector<std::string> messages;  ///< Problems that the tables do not show as failures.
  std::map<std::string, std::string>
      failed;  ///< The first reason for each variant that fails the run.
};

std::string unrepeated_text(const VariantResult& entry, const std::string& label);

Status status_of(const Results& results, const ExitPolicy& policy);

}  // namespace assay
