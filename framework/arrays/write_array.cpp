#include "arrays/formats.hpp"
#include "base/files.hpp"
#include "base/output.hpp"
#include "base/text.hpp"

#include <assay/problem.hpp>

#include <fmt/format.h>

namespace assay {
namespace {

template <class T>
void print_rows(std::FILE* file, Span<const T> values, std::int64_t row_length, char separator) {
  fmt::memory_buffer text;
  const auto out = std::back_inserter(text);
  for (std::int64_t i = 0; i < values.size(); ++i) {
    const char after = (i + 1) % row_length == 0 ? '\n' : separator;
    if constexpr (std::is_arithmetic_v<T>) {
      fmt::format_to(out, "{}{}", +values[i], after);
    } else if constexpr (requires(T narrow) { narrow.widened(); }) {
      fmt::format_to(out, "{}{}", values[i].widened(), after);
    } else {
      fmt::format_to(out, "{}{}{}{}", values[i].re, separator, values[i].im, after);
    }
    if (text.size() > 1 << 16 || i + 1 == values.size()) {
      if (std::fwrite(text.data(), 1, text.size(), file) != text.size()) return;
      text.clear();
    }
  }
}

bool holds_array_of_its_format(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".cfl") return holds_data(files_of(path)[1]);
  const std::string head = read_head(path, 1 << 16);
  if (extension == ".hdr") return head.starts_with("# Dimensions");
  if (extension == ".npy") return head.starts_with(npy_magic);
  return head.find_first_not_of("0123456789+-.einfa, \t\n") == std::string::npos;
}

}  // namespace

void require_array_output(const std::filesystem::path& path) {
  const auto unwritten = words(
      ".json .npz .mat .mtx .h5 .hdf5 .nc .nii .pt .pkl .parquet .xls .xlsx .ods .bin .raw .gz "
      ".zip "
      ".html .xml .yaml .toml .png .svg");
  if (contains(unwritten, extension_of(path))) {
    invalid("cannot write ", path.string(),
            ": the formats for output are .npy, .cfl, .csv, .tsv and plain text");
  }
  for (const std::filesystem::path& file : files_of(path)) {
    if (holds_data(file) && !holds_array_of_its_format(file))
      invalid(file.string(), " is not an array as Assay writes one, and would be overwritten");
  }
}

void write_array(const std::filesystem::path& path, const Array& array) {
  if (array.type == ASSAY_BF16) {  // NumPy has no such type, and f32 holds every value.
    Array wide{ASSAY_F32, array.shape, std::vector<std::byte>(2 * array.bytes.size())};
    for (std::size_t i = 0; i < array.bytes.size(); i += 2)
      std::memcpy(&wide.bytes[2 * i + 2], &array.bytes[i], 2);
    return write_array(path, wide);
  }
  if (const auto stem = cfl_stem(path)) return write_cfl(*stem, array);
  const std::string extension = extension_of(path);
  replace_file(path, [&](std::FILE* file) {
    if (extension == ".npy") return write_npy(file, array);
    write_text(file, array, extension == ".csv" ? ',' : extension == ".tsv" ? '\t' : ' ');
  });
}

void write_text(std::FILE* file, const Array& array, char separator) {
  visit_type(array.type, [&]<class T>(T /*zero*/) {
    const Span<const T> values(reinterpret_cast<const T*>(array.bytes.data()),
                               static_cast<std::int64_t>(array.bytes.size() / sizeof(T)));
    print_rows(file, values, array.shape.size() < 2 ? 1 : array.shape.back(), separator);
  });
}

}  // namespace assay
