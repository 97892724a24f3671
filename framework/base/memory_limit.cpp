#include "base/memory_limit.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <fstream>

namespace assay {

std::uint64_t memory_limit(const std::filesystem::path& root) {
  std::uint64_t min_limit = UINT64_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "number:controllers:path". Version 2 lists no controllers.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && !contains(split(controllers, ','), "memory")) continue;
    std::filesystem::path folder = root / "sys/fs/cgroup" / controllers;
    for (const std::string& step : split(path, '/')) {
      folder /= step;
      std::uint64_t limit = 0;  // The file says "max" if there is no limit.
      if (std::ifstream(folder / (controllers.empty() ? "memory.max" : "memory.limit_in_bytes")) >>
          limit)
        min_limit = std::min(min_limit, limit);
    }
  }
  return min_limit;
}

}  // namespace assay
