// Arrays of numbers on disk. docs/files.md describes the formats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace assay {

/// A dense row-major array, in this machine's byte order.
struct Array {
  std::int32_t type = 0;
  std::vector<std::int64_t> shape;
  std::vector<std::byte> bytes;
  std::string axes;  ///< See assay_buffer.
  std::string note;  ///< This tells the user what was read and skipped in a text file.
};

struct ReadOptions {
  std::string name;             ///< Messages use this name, if it is set, for the file.
  std::uint64_t text_form = 0;  ///< See assay_parameter.
  std::string header;           ///< This is "yes", "no", or empty if the user has not said.
  std::string header_flag = "--header ";  ///< Messages put this before "yes" or "no".
};

/// Recognises BART files by name, and other formats by content. An error is reported as bad input,
/// with the file's name.
Array read_array(const std::filesystem::path& path, ReadOptions options = {});

/// Returns the files that store the array at `path`, with the data file first.
std::vector<std::filesystem::path> files_of(const std::filesystem::path& path);

/// Throws if the extension names a format that write_array cannot write, or if an existing file
/// holds something other than an array of that format.
void require_array_output(const std::filesystem::path& path);

/// Writes the format that the extension names, or text for any other extension.
void write_array(const std::filesystem::path& path, const Array& array);

/// Writes one row per line, with enough digits to round-trip. A complex number takes two fields.
void write_text(std::FILE* file, const Array& array, char separator);

void from_column_major(Array& array);

/// Returns, for example, "3 x 4".
std::string shape_text(const std::vector<std::int64_t>& shape);

}  // namespace assay
