// The results file.
#pragma once

#include "model/results.hpp"

#include <filesystem>

namespace assay {

inline constexpr const char* results_format_name = "assay-results";
inline constexpr int results_format_version = 2;

/// Atomically.
void write_results(const std::filesystem::path& path, const Results& results);

/// A file that is no results file, or is of a later format, is reported as bad input.
Results read_results(const std::filesystem::path& path);

/// Whether every case of `part` is in `whole`, with the same outcomes and samples.
bool holds_cases_of(const Results& whole, const Results& part);

}  // namespace assay
