// The names of the detectors. They are stored in results; docs/checker.md explains them.
#pragma once

namespace assay::detector {

inline constexpr const char* judge = "judge";
inline constexpr const char* poison = "poison";
inline constexpr const char* canary = "canary";
inline constexpr const char* read_only = "read-only";
inline constexpr const char* second_run = "second run";
inline constexpr const char* new_data = "new data";
inline constexpr const char* repeats = "repeats";
inline constexpr const char* misalignment = "misalignment";
inline constexpr const char* guard_page = "guard page";
inline constexpr const char* stream_order = "stream order";
inline constexpr const char* stream_capture = "stream capture";
inline constexpr const char* determinism = "determinism";
inline constexpr const char* allocation = "allocation";
inline constexpr const char* leak = "leak";
inline constexpr const char* settings = "settings";
inline constexpr const char* timed_output = "timed output";
inline constexpr const char* status = "status";
inline constexpr const char* worker = "worker";
inline constexpr const char* watchdog = "watchdog";

/// The tools of compute-sanitizer, by its own names.
inline constexpr const char* sanitizers[] = {"memcheck", "racecheck"};

}  // namespace assay::detector
