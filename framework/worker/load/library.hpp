// Loads shared objects. Only a worker does so.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay {

using AnyFunction = void();

/// The library is bound at once, locally, and never unloaded. Throws ASSAY_UNAVAILABLE.
AnyFunction* load_function(const std::filesystem::path& library, const char* name);

/// The files of all the shared objects in this process.
std::vector<std::string> loaded_libraries();

}  // namespace assay
