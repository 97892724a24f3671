// Reads and hashes whole files. Errors are reported as bad input.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace assay {

/// Opens a file or a pipe.
std::ifstream open_for_reading(const std::filesystem::path& path);

/// Returns UTF-8 with no byte-order mark and with "\n" line endings, however the file was saved. If
/// `name` is given, messages use it in place of the path.
std::string read_text_file(const std::filesystem::path& path, std::uint64_t max_bytes,
                           std::string name = "");

/// Returns up to `bytes` bytes from the start of the file.
std::string read_head(const std::filesystem::path& path, std::size_t bytes);

/// Returns the extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Returns the sorted stems of the entries with this extension, or none if the folder is missing.
std::vector<std::string> names_in(const std::filesystem::path& folder, std::string_view extension);

/// Returns "crc64:" followed by 16 hex digits.
std::string file_hash(const std::filesystem::path& path);

/// Returns a name for the file that reveals no folder outside the working directory.
std::string public_name(const std::filesystem::path& path);

/// Throws "cannot <verb> <path>", with the reason from errno.
[[noreturn]] void cannot(const char* verb, const std::filesystem::path& path);

}  // namespace assay
