// Each array format's reader and writer, and what they share.
#pragma once

#include "arrays/array.hpp"

#include <functional>
#include <optional>

namespace assay {

/// A source of bytes whose length is known in advance.
struct ByteSource {
  /// Throws if the source ends early.
  void take(void* to, std::uint64_t bytes);

  std::string name;
  std::uint64_t left = 0;
  /// Reads `bytes` bytes, which must be under 2 GiB, and returns true on success.
  std::function<bool(char* to, std::size_t bytes)> read;
};

ByteSource bytes_of(const std::filesystem::path& path, const std::string& name);

/// Reads the rest of `in` as the elements of `array`, whose type and shape came from a header. If
/// the size does not match, it throws before it allocates.
void read_elements(ByteSource& in, Array& array);

/// An array may take at most half of this machine's memory.
std::uint64_t max_array_bytes();
void require_room(const std::string& name, long double bytes);

/// Advances `index` by one element, and updates `offset` to match.
void step_first_axis_fastest(std::vector<std::int64_t>& index,
                             const std::vector<std::int64_t>& extents,
                             const std::vector<std::size_t>& strides, std::size_t& offset);

inline constexpr std::string_view npy_magic = "\x93NUMPY";
Array read_npy(ByteSource in);
void write_npy(std::FILE* file, const Array& array);

/// The archive must hold exactly one array.
Array read_npz(const std::filesystem::path& path, const std::string& name);

/// Returns `path` without .cfl or .hdr, if it names either file of a BART pair or their stem.
std::optional<std::string> cfl_stem(const std::filesystem::path& path);
/// Keeps BART's axis order. Trailing axes of length 1 are dropped, and so are those after the coil
/// axis if the rank would otherwise be too high.
Array read_cfl(const std::string& stem);
void write_cfl(const std::string& stem, const Array& array);

bool is_matrix_market(std::string_view text);
Array parse_matrix_market(std::string_view text, const ReadOptions& options);

/// Returns a rows x columns array, whose element type Numbers::take chooses.
Array parse_table(std::string text, const ReadOptions& options);

}  // namespace assay
