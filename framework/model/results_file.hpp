// Reads and writes the results file.
#pragma once

#include "model/results.hpp"

#include <filesystem>

namespace assay {

inline constexpr const char* results_format_name = "assay-results";
inline constexpr int results_format_version = 2;

/// Replaces the file atomically.
void write_results(const std::filesystem::path& path, const Results& results);

/// Throws if the file is not a results file, or has a newer format.
Results read_results(const std::filesystem::path& path);

/// Whether every case of `part` is in `whole`, with the same outcomes and samples.
bool holds_cases_of(const Results& whole, const Results& part);

}  // namespace assay
