// The memory that a container or a batch system lets this process have.
#pragma once

#include <cstdint>
#include <filesystem>

namespace assay {

/// The least limit of this process's control groups and of those above them, in version 1 or 2;
/// UINT64_MAX if there is none. `root` holds proc/ and sys/.
std::uint64_t memory_limit(const std::filesystem::path& root = "/");

}  // namespace assay
