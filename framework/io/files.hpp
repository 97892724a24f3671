// Whole files: read, replaced atomically, and hashed. Faults are reported as bad input.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>

namespace assay {

/// Refuses anything but a regular file.
std::ifstream open_for_reading(const std::filesystem::path& path);

/// As UTF-8 with no byte-order mark and with lines ended by "\n", however it was saved.
std::string read_text_file(const std::filesystem::path& path, std::uint64_t most_bytes);

/// Calls `write` on a new file, which takes the place of `path` only once it is whole.
void replace_file(const std::filesystem::path& path, const std::function<void(std::FILE*)>& write);

/// Fails as replace_file would for want of a folder or of permission, but changes nothing.
void require_writable(const std::filesystem::path& path);

/// "crc64:" and 16 hex digits.
std::string file_hash(const std::filesystem::path& path);

/// A name for a file that gives away nothing outside the working directory.
std::string public_name(const std::filesystem::path& path);

}  // namespace assay
