// Finds the memory limit that a container or a batch system sets for this process.
#pragma once

#include <cstdint>
#include <filesystem>

namespace assay {

/// Returns the smallest limit of this process's cgroups (v1 or v2) and their ancestors, or
/// UINT64_MAX if there is none. `root` is the folder that holds proc/ and sys/.
std::uint64_t memory_limit(const std::filesystem::path& root = "/");

}  // namespace assay
