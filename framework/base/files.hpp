// Reads and hashes whole files. Faults are reported as bad input.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace assay {

/// A file or a pipe.
std::ifstream open_for_reading(const std::filesystem::path& path);

/// As UTF-8 with no byte-order mark and with lines ended by "\n", however it was saved. `name`
/// is for messages, where it is not the path.
std::string read_text_file(const std::filesystem::path& path, std::uint64_t max_bytes,
                           std::string name = "");

/// Up to `bytes` from its start.
std::string read_head(const std::filesystem::path& path, std::size_t bytes);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Of the entries that have this extension, and without it; sorted. None if there is no folder.
std::vector<std::string> names_in(const std::filesystem::path& folder, std::string_view extension);

/// "crc64:" and 16 hex digits.
std::string file_hash(const std::filesystem::path& path);

/// A name for a file that gives away nothing outside the working directory.
std::string public_name(const std::filesystem::path& path);

/// Refuses to `verb` the file, for the reason in errno.
[[noreturn]] void cannot(const char* verb, const std::filesystem::path& path);

}  // namespace assay
