// Loads shared objects. Only a worker does so.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace assay {

using AnyFunction = void();

/// Loads with RTLD_NOW and RTLD_LOCAL, and never unloads. Throws ASSAY_UNAVAILABLE on failure.
AnyFunction* load_function(const std::filesystem::path& library, const char* name);

std::vector<std::string> loaded_libraries();

/// Restores OpenMP's thread count at the end of a scope. PyTorch sets it on its first parallel
/// call.
class KeptThreadCount {
 public:
  KeptThreadCount();
  KeptThreadCount(const KeptThreadCount&) = delete;
  KeptThreadCount& operator=(const KeptThreadCount&) = delete;
  ~KeptThreadCount();

 private:
  int threads_;
};

/// Whether this thread rounds to nearest and keeps subnormals.
bool has_default_arithmetic();
/// Calls `load`, and undoes what that changes of the arithmetic and of OpenMP's thread count.
void load_in_isolation(const std::filesystem::path& library, const std::function<void()>& load);
/// Whether loading the library changed the arithmetic.
bool changed_arithmetic_on_loading(const std::filesystem::path& library);

}  // namespace assay
