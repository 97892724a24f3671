#include "base/files.hpp"

#include "base/text.hpp"

#include <assay/error.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/crc.hpp>
#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

namespace assay {
namespace {

namespace fs = std::filesystem;

std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto high = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 0 : 1)]);
    const auto low = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 1 : 0)]);
    units[i] = static_cast<char16_t>(high << 8 | low);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

/// Python's csv module ends lines with "\r\r\n" on Windows.
void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  boost::replace_all(text, "\r\r\n", "\n");
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
}

bool is_utf16(std::string_view text) {
  return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
}

}  // namespace

void cannot(const char* verb, const fs::path& path) {
  invalid("cannot ", verb, " ", path.string(), ": ", std::strerror(errno));
}

std::ifstream open_for_reading(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored))
    invalid("cannot read ", path.string(), ": it is a folder, not a file");
  std::ifstream in(path, std::ios::binary);
  if (!in) cannot("read", path);
  return in;
}

std::string read_text_file(const fs::path& path, std::uint64_t max_bytes, std::string name) {
  if (name.empty()) name = path;
  std::ifstream in = open_for_reading(path);
  const std::uint64_t size = fs::is_regular_file(path) ? fs::file_size(path) : 0;
  std::string text;
  std::vector<char> block(1 << 16);
  while (in.read(block.data(), std::ssize(block)) || in.gcount() > 0) {
    const std::size_t before = text.size();
    text.append(block.data(), static_cast<std::size_t>(in.gcount()));
    if (!is_utf16(text) && text.find('\0', before) != std::string::npos)
      invalid(name, " is not a text file");
    if (std::max<std::uint64_t>(size, text.size()) > max_bytes)
      invalid(name, " is over ", human_bytes(max_bytes), ", the limit for such a file");
    text.reserve(size);
  }
  if (in.bad()) cannot("read", path);

  if (is_utf16(text)) text = from_utf16(text, text[0] == '\xfe');
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  if (text.ends_with('\x1a')) text.pop_back();  // This is DOS's end-of-file mark.
  unify_line_ends(text);
  return text;
}

std::string read_head(const fs::path& path, std::size_t bytes) {
  std::string head(bytes, 0);
  head.resize(open_for_reading(path).read(head.data(), std::ssize(head)).gcount());
  return head;
}

std::string extension_of(const fs::path& path) {
  return boost::to_lower_copy(path.extension().string());
}

std::vector<std::string> names_in(const fs::path& folder, std::string_view extension) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(folder, ignored)) {
    if (path.extension() == extension) names.push_back(path.stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string file_hash(const fs::path& path) {
  std::ifstream in = open_for_reading(path);
  boost::crc_optimal<64, 0x42f0e1eba9ea3693, ~0ULL, ~0ULL, true, true> crc;  // CRC-64/XZ.
  std::vector<char> block(1 << 16);
  while (in.read(block.data(), std::ssize(block)) || in.gcount() > 0) {
    crc.process_bytes(block.data(), static_cast<std::size_t>(in.gcount()));
  }
  return fmt::format("crc64:{:016x}", crc.checksum());
}

std::string public_name(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  const bool beneath = normal.is_relative() && !normal.empty() && *normal.begin() != "..";
  return (beneath ? normal : normal.filename()).string();
}

}  // namespace assay
