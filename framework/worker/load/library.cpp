#include "worker/load/library.hpp"

#include <assay/error.hpp>

#include <link.h>
#include <omp.h>
#include <boost/dll/shared_library.hpp>

#include <cfenv>
#include <limits>
#include <map>
#include <set>

namespace assay {
namespace {

/// Extracts the loader's message from Boost.DLL's "(dlerror...: ...)", and drops the folder names.
std::string loader_message(std::string text) {
  const std::size_t begin = text.find(": ", text.find("(dlerror"));
  const std::size_t end = text.rfind(')');
  if (begin != std::string::npos && end > begin) {
    text = text.substr(begin + 2, end - begin - 2);
  }
  return text.substr(text.rfind('/', text.find(": ")) + 1);
}

std::set<std::filesystem::path> changes_arithmetic;

}  // namespace

bool has_default_arithmetic() {
  volatile double min_normal = std::numeric_limits<double>::min();
  volatile double half = min_normal / 2;
  return std::fegetround() == FE_TONEAREST && half * 2 == min_normal;
}

bool changed_arithmetic_on_loading(const std::filesystem::path& library) {
  return changes_arithmetic.contains(library);
}

KeptThreadCount::KeptThreadCount() : threads_(omp_get_max_threads()) {}
KeptThreadCount::~KeptThreadCount() { omp_set_num_threads(threads_); }

// Loading a library linked with -ffast-math would make the process flush subnormals to zero.
void load_in_isolation(const std::filesystem::path& library, const std::function<void()>& load) {
  const KeptThreadCount kept;
  std::fenv_t arithmetic;
  std::fegetenv(&arithmetic);
  load();
  if (!has_default_arithmetic()) changes_arithmetic.insert(library);
  std::fesetenv(&arithmetic);
}

AnyFunction* load_function(const std::filesystem::path& library, const char* name) {
  // This is never freed, because a plugin's threads and CUDA registrations may outlive any scope.
  static auto* const loaded = new std::map<std::filesystem::path, boost::dll::shared_library>;
  boost::dll::shared_library& handle = (*loaded)[library];
  try {
    if (!handle.is_loaded()) {
      load_in_isolation(library, [&] {
        handle.load(library, boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local);
      });
    }
  } catch (const std::system_error& error) {
    throw Error(ASSAY_UNAVAILABLE, "cannot be loaded: " + loader_message(error.what()));
  }
  if (!handle.has(name)) throw Error(ASSAY_UNAVAILABLE, concat("does not export ", name));
  return &handle.get<AnyFunction>(name);
}

std::vector<std::string> loaded_libraries() {
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* list) {
        if (std::string_view(info->dlpi_name).find('/') != std::string_view::npos) {
          static_cast<std::vector<std::string>*>(list)->emplace_back(info->dlpi_name);
        }
        return 0;
      },
      &files);
  return files;
}

}  // namespace assay
