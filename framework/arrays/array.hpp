// Arrays of numbers on disk. docs/files.md describes the formats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace assay {

/// Dense, last axis fastest, in this machine's byte order.
struct Array {
  std::int32_t type = 0;
  std::vector<std::int64_t> shape;
  std::vector<std::byte> bytes;
  std::string axes;  ///< See assay_buffer.
  std::string note;  ///< Of a text file, for the user: what was read, and what was skipped.
};

struct ReadOptions {
  std::string name;             ///< What the user calls the file, if that is not its path.
  std::uint64_t text_form = 0;  ///< See assay_parameter.
  std::string header;           ///< "yes", "no", or empty if the user has not said.
  std::string header_flag = "--header ";  ///< What "yes" or "no" must follow, for messages.
};

/// Tells BART's files by their names, and the others by their content. A fault is reported as bad
/// input, with the file's name.
Array read_array(const std::filesystem::path& path, ReadOptions options = {});

/// The files that hold the array of this name, the one with the numbers first.
std::vector<std::filesystem::path> files_of(const std::filesystem::path& path);

/// Refuses a name that promises a format which write_array does not write, and a file that holds
/// something else than what write_array would put there.
void require_array_output(const std::filesystem::path& path);

/// In the format that the name's extension asks for, and otherwise as text.
void write_array(const std::filesystem::path& path, const Array& array);

/// A row of the last axis a line, with digits enough to round-trip. A complex number is two fields.
void write_text(std::FILE* file, const Array& array, char separator);

/// Reorders elements that came with the first axis fastest.
void from_column_major(Array& array);

/// "3 x 4".
std::string shape_text(const std::vector<std::int64_t>& shape);

}  // namespace assay
