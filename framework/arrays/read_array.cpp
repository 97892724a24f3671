#include "arrays/formats.hpp"
#include "base/files.hpp"

#include <assay/error.hpp>

namespace assay {

Array read_array(const std::filesystem::path& path, ReadOptions options) {
  constexpr std::uint64_t max_text_bytes = std::uint64_t{4} << 30;
  if (options.name.empty()) options.name = path;
  if (const auto stem = cfl_stem(path)) return read_cfl(*stem);

  const std::string head = read_head(path, 1 << 16);
  if (head.starts_with(npy_magic)) return read_npy(bytes_of(path, options.name));
  if (head.starts_with("PK\x03\x04")) return read_npz(path, options.name);
  if (head.starts_with("\x1f\x8b"))
    invalid(options.name, " is compressed; give it through a pipe, as in --input <(zcat FILE)");

  std::string text = read_text_file(path, max_text_bytes, options.name);
  return is_matrix_market(text) ? parse_matrix_market(text, options)
                                : parse_table(std::move(text), options);
}

}  // namespace assay
