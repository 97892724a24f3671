// Finds what a plan leaves behind in the process, other than heap and device memory.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace assay {

/// `life` makes, runs and destroys a plan. Says what every life leaks, if anything.
std::optional<std::string> process_leak(const std::function<void()>& life);

/// Whether a thread goes on using a core for a whole second. Thread pools spin for far less.
bool has_spinning_thread();

}  // namespace assay
