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

}  // namespace assay
