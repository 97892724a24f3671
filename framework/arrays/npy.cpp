// NumPy's .npy format, versions 1 to 3: a magic string, a Python dict that gives the element type,
// the order and the shape, and then the elements.
#include "arrays/formats.hpp"
#include "base/text.hpp"

#include <assay/problem.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <bit>
#include <charconv>

namespace assay {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t max_header_bytes = 1 << 16;

constexpr std::pair<std::string_view, std::int32_t> types[] = {
    {"i1", ASSAY_I8},  {"u1", ASSAY_U8},    {"i2", ASSAY_I16}, {"u2", ASSAY_U16}, {"i4", ASSAY_I32},
    {"u4", ASSAY_U32}, {"i8", ASSAY_I64},   {"u8", ASSAY_U64}, {"f4", ASSAY_F32}, {"f8", ASSAY_F64},
    {"c8", ASSAY_C64}, {"c16", ASSAY_C128}, {"f2", ASSAY_F16}, {"b1", ASSAY_BOOL}};

class Header {
 public:
  explicit Header(ByteSource& in) : name_(in.name) {
    const auto read = [&](void* to, std::size_t bytes) {
      if (bytes > in.left) refuse("ends inside its .npy header");
      in.take(to, bytes);
    };
    char start[8] = {};
    read(start, sizeof start);
    if (std::string_view(start, npy_magic.size()) != npy_magic) refuse("is not a .npy file");
    const int major = static_cast<unsigned char>(start[6]);
    if (major < 1 || major > 3) refuse(concat("has .npy version ", major, ", needs 1 to 3"));
    std::uint32_t length = 0;
    read(&length, major == 1 ? 2 : 4);
    if (length > max_header_bytes) refuse("has a .npy header of over 64 KiB");
    text_.resize(length);
    read(text_.data(), length);
  }

  [[noreturn]] void refuse(const std::string& fault) const { invalid(name_, " ", fault); }

  bool big_endian() const { return descriptor().starts_with('>'); }
  bool fortran_order() const { return value("fortran_order").starts_with("True"); }

  std::int32_t type() const {
    std::string_view code = descriptor();
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    for (const auto& [known, type] : types) {
      if (code == known) return type;
    }
    refuse(concat("holds elements of type '", descriptor(),
                  "'; needs bool, integers, float16 to float64, complex64 or complex128"));
  }

  std::vector<std::int64_t> shape() const {
    const std::string_view tuple = value("shape");
    const std::size_t close = tuple.find(')');
    if (!tuple.starts_with('(') || close == std::string_view::npos) refuse("has a damaged shape");
    std::vector<std::int64_t> extents;
    for (std::string item : split(tuple.substr(1, close - 1), ',')) {
      boost::trim_if(item, [](char c) { return c == ' ' || c == 'L'; });  // Python 2 wrote 5L.
      if (item.empty()) continue;
      std::int64_t extent = -1;
      const char* end = item.data() + item.size();
      if (std::from_chars(item.data(), end, extent).ptr != end || extent < 0) {
        refuse("has a damaged shape");
      }
      extents.push_back(extent);
    }
    if (extents.size() > ASSAY_MAX_RANK) refuse(concat("has over ", ASSAY_MAX_RANK, " axes"));
    return extents;
  }

 private:
  /// Returns the header text that starts at the key's value.
  std::string_view value(std::string_view key) const {
    const std::size_t begin = text_.find_first_not_of(": ", text_.find(':', text_.find(key)));
    if (begin == std::string::npos) refuse(concat("has no '", key, "' in its .npy header"));
    return std::string_view(text_).substr(begin);
  }

  std::string_view descriptor() const {
    const std::string_view quoted = value("descr");
    if (quoted[0] != '\'' && quoted[0] != '"') refuse("holds records; needs plain numbers");
    return quoted.substr(1, quoted.find(quoted[0], 1) - 1);
  }

  std::string name_;
  std::string text_;
};

void swap_bytes(Array& array) {
  const bool complex = array.type == ASSAY_C64 || array.type == ASSAY_C128;
  const std::size_t size = element_bytes(array.type) / (complex ? 2 : 1);
  for (std::size_t at = 0; at < array.bytes.size(); at += size) {
    std::reverse(&array.bytes[at], &array.bytes[at] + size);
  }
}

}  // namespace

Array read_npy(ByteSource in) {
  const Header header(in);
  Array array{header.type(), header.shape(), {}};
  read_elements(in, array);
  if (header.big_endian()) swap_bytes(array);
  if (header.fortran_order()) from_column_major(array);
  return array;
}

void write_npy(std::FILE* file, const Array& array) {
  const auto* type = std::find_if(std::begin(types), std::end(types),
                                  [&](const auto& known) { return known.second == array.type; });
  std::string shape;
  for (const std::int64_t extent : array.shape) shape += fmt::format("{},", extent);
  std::string header = fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}), }}",
                                   type->first, shape);

  constexpr std::size_t before_header = 10;
  header.resize(ceil_div<std::size_t>(before_header + header.size() + 1, 64) * 64 - before_header,
                ' ');
  header.back() = '\n';
  const auto length = static_cast<std::uint16_t>(header.size());
  std::fwrite("\x93NUMPY\x01\x00", 1, 8, file);
  std::fwrite(&length, sizeof length, 1, file);
  std::fwrite(header.data(), 1, header.size(), file);
  if (!array.bytes.empty()) std::fwrite(array.bytes.data(), 1, array.bytes.size(), file);
}

}  // namespace assay
