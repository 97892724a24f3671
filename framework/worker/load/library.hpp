// Loads shared objects. Only a worker does so.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay {

using AnyFunction = void();

/// Loads with RTLD_NOW and RTLD_LOCAL, and never unloads. Throws ASSAY_UNAVAILABLE on failure.
AnyFunction* load_function(const std::filesystem::path& library, const char* name);

std::vector<std::string> loaded_libraries();

/// Whether this thread rounds to nearest and keeps subnormals.
bool has_default_arithmetic();
/// Whether loading the library changed that. load_function undoes the change.
bool changed_arithmetic_on_loading(const std::filesystem::path& library);

}  // namespace assay
