#include "arrays/formats.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

#include <assay/problem.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <memory>

namespace assay {

void ByteSource::take(void* to, std::uint64_t bytes) {
  constexpr std::uint64_t piece = 1 << 30;
  for (std::uint64_t done = 0; done < bytes; done += piece) {
    if (!read(static_cast<char*>(to) + done, std::min(piece, bytes - done)))
      invalid(name, " could not be read to its end");
  }
  left -= bytes;
}

ByteSource bytes_of(const std::filesystem::path& path, const std::string& name) {
  const auto in = std::make_shared<std::ifstream>(open_for_reading(path));
  return {name, std::filesystem::file_size(path), [in](char* to, std::size_t bytes) {
            return !in->read(to, static_cast<std::streamsize>(bytes)).fail();
          }};
}

void read_elements(ByteSource& in, Array& array) {
  auto claimed = static_cast<long double>(element_bytes(array.type));
  auto spanned = claimed;  // An axis of 0 must not hide others whose product overflows.
  for (const std::int64_t extent : array.shape) {
    claimed *= static_cast<long double>(extent);
    spanned *= static_cast<long double>(std::max<std::int64_t>(extent, 1));
  }
  const auto held = static_cast<long double>(in.left);
  if (claimed != held) {
    invalid(in.name, claimed > held ? " is cut short" : " has more than one array, or stray bytes",
            fmt::format(": its header describes {:.0f} bytes of data, and it holds {}",
                        static_cast<double>(claimed), in.left));
  }
  if (spanned > 0x1p62L) invalid(in.name, " has a damaged shape");
  require_room(in.name, held);
  array.bytes.resize(in.left);
  in.take(array.bytes.data(), in.left);
}

std::uint64_t max_array_bytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2; }

void require_room(const std::string& name, long double bytes) {
  if (bytes <= static_cast<long double>(max_array_bytes())) return;
  invalid(name, " holds an array of over ", human_bytes(max_array_bytes()),
          "; the limit is half of this machine's memory");
}

void step_first_axis_fastest(std::vector<std::int64_t>& index,
                             const std::vector<std::int64_t>& extents,
                             const std::vector<std::size_t>& strides, std::size_t& offset) {
  for (std::size_t axis = 0; axis < index.size(); ++axis) {
    offset += strides[axis];
    if (++index[axis] < extents[axis]) return;
    offset -= strides[axis] * index[axis];
    index[axis] = 0;
  }
}

void from_column_major(Array& array) {
  const std::size_t size = element_bytes(array.type);
  const std::size_t rank = array.shape.size();
  if (rank < 2) return;
  std::vector<std::size_t> strides(rank, size);
  for (std::size_t axis = rank - 1; axis > 0; --axis) {
    strides[axis - 1] = strides[axis] * array.shape[axis];
  }

  std::vector<std::byte> ordered(array.bytes.size());
  std::vector<std::int64_t> index(rank, 0);
  for (std::size_t from = 0, to = 0; from < ordered.size(); from += size) {
    std::memcpy(&ordered[to], &array.bytes[from], size);
    step_first_axis_fastest(index, array.shape, strides, to);
  }
  array.bytes = std::move(ordered);
}

std::vector<std::filesystem::path> files_of(const std::filesystem::path& path) {
  if (const auto stem = cfl_stem(path)) return {*stem + ".cfl", *stem + ".hdr"};
  return {path};
}

std::string shape_text(const std::vector<std::int64_t>& shape) {
  return shape.empty() ? "1" : fmt::format("{}", fmt::join(shape, " x "));
}

}  // namespace assay
