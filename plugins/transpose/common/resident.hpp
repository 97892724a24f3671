// The index arithmetic of the kernels that hold their input in shared memory.
#pragma once

#include <assay/portable.hpp>

#include <algorithm>
#include <bit>

namespace transpose {

/// Places words in shared memory so that a warp meets no bank conflict, whether it reads
/// consecutive words or words that are `stride` apart. A word stays within its 128 bytes.
class Swizzle {
 public:
  Swizzle(int stride, int word_bytes) {
    const int bank_bits = std::countr_zero(128U / word_bytes);
    const int twos = std::countr_zero(static_cast<unsigned>(stride));
    shift_ = std::max(twos, bank_bits);
    mask_ = (1 << std::min(twos, bank_bits)) - 1;
  }
  /// With several elements to a word, this takes and gives the index of an element.
  ASSAY_HOST_DEVICE int operator()(int index, int per_word = 1) const {
    return index ^ (index >> shift_ & mask_ * per_word);
  }

 private:
  int shift_;
  int mask_;
};

/// A position in an array of three axes, which is advanced without dividing.
struct Place {
  ASSAY_HOST_DEVICE static Place of(int index, int lines, int length) {
    return {index / length / lines, index / length % lines, index % length};
  }

  ASSAY_HOST_DEVICE void advance(const Place& step, int lines, int length) {
    along += step.along;
    const bool next_line = along >= length;
    along -= next_line ? length : 0;
    line += step.line + (next_line ? 1 : 0);
    const bool next_matrix = line >= lines;
    line -= next_matrix ? lines : 0;
    matrix += step.matrix + (next_matrix ? 1 : 0);
  }

  int matrix;
  int line;
  int along;
};

/// The index in the input of each element of the result in turn, for matrices that lie end to end.
class SourceIndex {
 public:
  /// `place` is in the results, whose lines have `height` elements.
  ASSAY_HOST_DEVICE SourceIndex(int first, const Place& place, int height, int width)
      : width_(width),
        size_(height * width),
        index_(first + place.matrix * size_ + place.along * width + place.line),
        last_(first + (place.matrix + 1) * size_ - 1) {}

  ASSAY_HOST_DEVICE int operator*() const { return index_; }

  ASSAY_HOST_DEVICE void operator++() {
    const bool was_last = index_ == last_;
    index_ += was_last ? 1 : width_;
    if (was_last) last_ += size_;
    if (index_ > last_) index_ -= size_ - 1;
  }

 private:
  int width_;
  int size_;
  int index_;
  int last_;
};

/// A cut of a matrix into tiles of one shape, apart from those at its edges.
struct Tiling {
  std::int64_t height;
  std::int64_t width;
};

/// Returns the cut into at most `blocks` tiles of at most `max_elements` whose tiles are quickest
/// to move, or a height of 0 if there is none. Each row and column costs about a sector more than
/// its length.
inline Tiling best_tiling(std::int64_t height, std::int64_t width, int blocks,
                          std::int64_t max_elements, int element_bytes) {
  Tiling best{};
  std::int64_t least = INT64_MAX;
  for (std::int64_t down = 1; down <= blocks; ++down) {
    const Tiling tile{assay::ceil_div(height, down), assay::ceil_div(width, blocks / down)};
    const std::int64_t cost =
        2 * tile.height * tile.width * element_bytes + 32 * (tile.height + tile.width);
    if (tile.height * tile.width > max_elements || cost >= least) continue;
    least = cost;
    best = tile;
  }
  return best;
}

}  // namespace transpose
