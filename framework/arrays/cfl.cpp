// BART stores an array in two files. NAME.hdr is text in sections that each begin with "# Title",
// and "Dimensions" lists the axes. NAME.cfl holds complex floats in column-major order.
#include "arrays/formats.hpp"
#include "base/files.hpp"
#include "base/output.hpp"
#include "base/text.hpp"

#include <assay/problem.hpp>

#include <charconv>
#include <cmath>

namespace assay {
namespace {

constexpr std::uint64_t max_hdr_bytes = 1 << 20;
/// These are the first four of BART's sixteen axes, in the letters of assay_buffer::axes.
constexpr std::string_view bart_axes = "xyzc";
constexpr std::size_t bart_rank = 16;

std::vector<std::int64_t> extents_in(const std::string& line, const std::string& place) {
  std::vector<std::int64_t> extents;
  for (const std::string& word : words(line)) {
    std::int64_t extent = -1;
    const char* end = word.data() + word.size();
    if (std::from_chars(word.data(), end, extent).ptr != end || extent < 0) {
      invalid(place, ": '", word.substr(0, 40), "' is not the length of an axis");
    }
    extents.push_back(extent);
  }
  while (extents.size() > 1 && extents.back() == 1) extents.pop_back();
  if (extents.size() > ASSAY_MAX_RANK)
    extents.erase(std::remove(extents.begin() + bart_axes.size(), extents.end(), 1), extents.end());
  if (extents.size() > ASSAY_MAX_RANK)
    invalid(place, ": has over four axes longer than 1 after the coil axis");
  return extents;
}

std::vector<std::int64_t> read_shape(const std::string& path) {
  std::vector<std::int64_t> shape;
  std::string section;
  std::size_t number = 0;
  for (const std::string& line : split(read_text_file(path, max_hdr_bytes), '\n')) {
    const std::string place = concat(path, ", line ", ++number);
    const std::string text = join(words(line), "");
    if (text.starts_with('#')) {
      section = text.substr(1);
    } else if (section == "Data" && !text.empty()) {
      invalid(place, ": the data is in another file; make a plain pair with `bart copy`");
    } else if (section == "Dimensions" && !text.empty()) {
      if (!shape.empty()) invalid(place, ": gives the dimensions a second time");
      shape = extents_in(line, place);
    }
  }
  if (shape.empty()) invalid(path, " has no line of numbers under '# Dimensions'");
  return shape;
}

/// Throws for an integer that a float would round, and for any number that would overflow a float.
template <class T>
Complex<float> as_complex64(T value, const std::string& stem) {
  if constexpr (requires(T narrow) { narrow.widened(); }) {
    return {value.widened(), 0};
  } else if constexpr (std::is_arithmetic_v<T>) {
    const auto rounded = static_cast<float>(value);
    const auto exact = static_cast<long double>(value);
    if (std::is_integral_v<T> ? rounded != exact : std::isinf(rounded) && std::isfinite(exact))
      invalid("cannot write ", stem, ".cfl: its floats cannot hold ", +value, "; write .npy");
    return {rounded, 0};
  } else {
    return {as_complex64(value.re, stem).re, as_complex64(value.im, stem).re};
  }
}

}  // namespace

std::optional<std::string> cfl_stem(const std::filesystem::path& path) {
  std::string name = path.string();
  if (name.ends_with(".cfl") || name.ends_with(".hdr")) return name.substr(0, name.size() - 4);
  std::error_code ignored;
  if (!exists(path, ignored) && std::filesystem::exists(name + ".cfl", ignored)) return name;
  return std::nullopt;
}

Array read_cfl(const std::string& stem) {
  ByteSource in = bytes_of(stem + ".cfl", stem + ".cfl");
  Array array{ASSAY_C64, read_shape(stem + ".hdr"), {}};
  read_elements(in, array);
  from_column_major(array);
  array.axes = bart_axes;
  array.axes.resize(array.shape.size(), '.');
  return array;
}

void write_cfl(const std::string& stem, const Array& array) {
  // A named axis goes to its position in BART's order, and the others keep their order.
  const std::size_t rank = array.shape.size();
  std::vector<std::int64_t> extents(bart_rank, 1);
  std::vector<std::size_t> strides(bart_rank, 0);
  std::size_t count = 1;
  for (std::size_t axis = rank; axis-- > 0; count *= array.shape[axis]) {
    const bool named = axis < array.axes.size() && contains(bart_axes, array.axes[axis]);
    const std::size_t place = named ? bart_axes.find(array.axes[axis])
                                    : axis + (array.axes.empty() ? 0 : bart_axes.size());
    extents[place] = array.shape[axis];
    strides[place] = count;
  }

  std::vector<Complex<float>> cells(count);
  std::vector<std::int64_t> index(bart_rank, 0);
  visit_type(array.type, [&]<class T>(T /*zero*/) {
    const auto* from = reinterpret_cast<const T*>(array.bytes.data());
    std::size_t at = 0;
    for (Complex<float>& cell : cells) {
      cell = as_complex64(from[at], stem);
      step_first_axis_fastest(index, extents, strides, at);
    }
  });

  std::string header = "# Dimensions\n";
  for (const std::int64_t extent : extents) header += concat(extent, " ");
  // Both files are written in full before either replaces an existing file.
  Draft data(stem + ".cfl", text_writer({reinterpret_cast<const char*>(cells.data()),
                                         cells.size() * sizeof(cells[0])}));
  write_text_file(stem + ".hdr", header + "\n");
  data.commit();
}

}  // namespace assay
