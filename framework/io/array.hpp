// Arrays of numbers on disk: NumPy's .npy, and text.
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
};

/// Tells the format from the content. A fault is reported as bad input, with the file's name.
/// `text_form` is that of assay_parameter.
Array read_array(const std::filesystem::path& path, std::uint64_t text_form = 0);

/// Reorders elements that came with the first axis fastest.
void from_column_major(Array& array);

/// .npy if the name ends so; otherwise text, with commas for .csv.
void write_array(const std::filesystem::path& path, const Array& array);

Array read_npy(const std::filesystem::path& path);
void write_npy(std::FILE* file, const Array& array);

/// Gives rows x columns of f64; of c128 if a field is complex; or of i64 if all are whole numbers
/// and f64 would round one. `name` is for messages.
Array parse_table(std::string_view text, const std::string& name, std::uint64_t text_form);

/// A row of the last axis a line, with digits enough to round-trip. A complex number is two fields.
void write_text(std::FILE* file, const Array& array, char separator);

}  // namespace assay
