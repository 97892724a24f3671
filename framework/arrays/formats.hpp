// Each array format's reader and writer, and what they share.
#pragma once

#include "arrays/array.hpp"

#include <functional>
#include <optional>

namespace assay {

/// Bytes whose number is known before they are read.
struct ByteSource {
  /// Refuses a source that ends early.
  void take(void* to, std::uint64_t bytes);

  std::string name;
  std::uint64_t left = 0;
  /// Reads that many, which is under 2 GiB, and says whether it could.
  std::function<bool(char* to, std::size_t bytes)> read;
};

ByteSource bytes_of(const std::filesystem::path& path, const std::string& name);

/// Reads the rest of `in` as the elements of `array`, whose type and shape a header gave. Refuses,
/// before it allocates, a source of another size.
void read_elements(ByteSource& in, Array& array);

/// Half of this machine's memory.
std::uint64_t max_array_bytes();
void require_room(const std::string& name, long double bytes);

/// Moves `index` on by one, and `offset` with it.
void step_first_axis_fastest(std::vector<std::int64_t>& index,
                             const std::vector<std::int64_t>& extents,
                             const std::vector<std::size_t>& strides, std::size_t& offset);

inline constexpr std::string_view npy_magic = "\x93NUMPY";
Array read_npy(ByteSource in);
void write_npy(std::FILE* file, const Array& array);

/// Of an archive that holds one array.
Array read_npz(const std::filesystem::path& path, const std::string& name);

/// `path` with neither .cfl nor .hdr, if it is either file of such a pair or the name of both.
std::optional<std::string> cfl_stem(const std::filesystem::path& path);
/// With BART's axes in BART's order. Those of one element are left out at the end, and after the
/// coils' if there would be too many.
Array read_cfl(const std::string& stem);
void write_cfl(const std::string& stem, const Array& array);

bool is_matrix_market(std::string_view text);
Array parse_matrix_market(std::string_view text, const ReadOptions& options);

/// Gives rows x columns, of a type that Numbers chooses.
Array parse_table(std::string text, const ReadOptions& options);

}  // namespace assay
