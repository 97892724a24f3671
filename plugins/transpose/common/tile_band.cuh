// Moves a tile between its rows in shared memory and its columns in the band, in aligned words of
// at least four bytes.
//
// The block takes a few columns at a time, as many as leave the alignment the same. So a thread
// keeps its rows, and does almost all of its index arithmetic once.
#pragma once

#include "tile_rows.cuh"

namespace transpose {

template <class T>
class TileBand {
  static constexpr int count = per_word(sizeof(T));
  static constexpr int element_bits = sizeof(T) * 8;

 public:
  /// `staged_row(r)` gives the index in shared memory of a row's first element.
  template <class StagedRow>
  __device__ TileBand(const BandTiles& tiles, SmallDivisor by_pitch, const TileRows<T>& tile,
                      T* band, std::uint32_t height, StagedRow staged_row)
      : columns_(tile.columns), step_(tiles.pass_columns), stride_(std::int64_t{step_} * height) {
    const int first = threadIdx.x * count - lead_of<count>(band);
    int c = 0;
#pragma unroll
    for (int k = 0; k < count; ++k) {
      c = by_pitch.quotient(first + k + count * tiles.pitch) - count;
      const int r = first + k - c * tiles.pitch;
      const bool used = r < tile.rows && threadIdx.x * count < step_ * tiles.pitch;
      column_[k] = used ? c : columns_;
      staged_[k] = tile.shared + (used ? staged_row(r) + c : 0);
    }
    word_ = band + first + std::int64_t{c} * (height - tiles.pitch);
  }

  /// Stores the words that lie wholly in the tile. store_ends() does the rest.
  __device__ void store() const {
    T* word = word_;
    if constexpr (count == 1) {
#pragma unroll 4
      for (int c = 0; has(0, c); c += step_, word += stride_) *word = staged_[0][c];
    } else {
      int c = 0;
      int end = columns_;
#pragma unroll
      for (const int column : column_) {
        if (column < 0) c = step_;
        end = min(end, columns_ - column);
      }
      if (c > 0) word += stride_;
      constexpr int batch = 4;
      for (; c + (batch - 1) * step_ < end; c += batch * step_) {
        unsigned bits[batch];
#pragma unroll
        for (int i = 0; i < batch; ++i) bits[i] = gather(c + i * step_);
#pragma unroll
        for (int i = 0; i < batch; ++i, word += stride_)
          *reinterpret_cast<unsigned*>(word) = bits[i];
      }
#pragma unroll 1
      for (; c < end; c += step_, word += stride_) *reinterpret_cast<unsigned*>(word) = gather(c);
    }
  }

  /// For elements of four bytes or more, which can bypass registers.
  __device__ void start_loads() const {
    const T* word = word_;
#pragma unroll 4
    for (int c = 0; has(0, c); c += step_, word += stride_) start_copy(staged_[0] + c, word);
  }

  /// For smaller elements. It loads whole words, unless told to keep `exactly` to the tile.
  __device__ void load(bool exactly) const { exactly ? load<true, 2>() : load<false, 24>(); }

 private:
  template <bool Exactly, int Batch>
  __device__ void load() const {
    const T* word = word_;
    for (int from = 0; from < columns_ + count - 1; from += Batch * step_) {
      unsigned bits[Batch] = {};
#pragma unroll
      for (int i = 0; i < Batch; ++i, word += stride_) {
        const int c = from + i * step_;
        if constexpr (Exactly) {
#pragma unroll
          for (int k = 0; k < count; ++k) bits[i] |= (has(k, c) ? word[k] : 0U) << k * element_bits;
        } else if (has(0, c) || has(1, c) || has(count / 2, c) || has(count - 1, c)) {
          bits[i] = *reinterpret_cast<const unsigned*>(word);
        }
      }
#pragma unroll
      for (int i = 0; i < Batch; ++i) {
        const int c = from + i * step_;
#pragma unroll
        for (int k = 0; k < count; ++k) {
          if (has(k, c)) staged_[k][c] = static_cast<T>(bits[i] >> k * element_bits);
        }
      }
    }
  }

  __device__ unsigned gather(int c) const {
    const auto pair = [&](int k) {
      return __byte_perm(staged_[k][c], staged_[k + 1][c], count == 2 ? 0x5410 : 0x40);
    };
    if constexpr (count == 2) {
      return pair(0);
    } else {
      return __byte_perm(pair(0), pair(2), 0x5410);
    }
  }

  __device__ bool has(int k, int c) const {
    return static_cast<unsigned>(column_[k] + c) < columns_;
  }

  int columns_;
  int step_;
  std::int64_t stride_;
  T* word_;
  int column_[count];
  T* staged_[count];
};

/// Stores the elements that share a word with another tile, a thread for each. They are at the ends
/// of each column, or of the whole tile if it has all the rows.
template <class T, class StagedRow>
__device__ void store_ends(const TileRows<T>& tile, T* band, std::uint32_t height,
                           StagedRow staged_row) {
  constexpr int count = per_word(sizeof(T));
  const bool joined = tile.rows == height;
  const int length = joined ? tile.rows * tile.columns : tile.rows;
  const bool last = threadIdx.x / count % 2 != 0;
  for (int run = threadIdx.x / (2 * count); run < (joined ? 1 : tile.columns);
       run += band_threads / (2 * count)) {
    T* const start = band + std::int64_t{run} * height;
    const int lead = lead_of<count>(start);
    const int along = (last ? (lead + length) & -count : 0) - lead + threadIdx.x % count;
    if ((!last && lead == 0) || along < 0 || along >= length) continue;
    const int c = joined ? along / tile.rows : 0;
    start[along] = tile.shared[staged_row(along - c * tile.rows) + run + c];
  }
}

}  // namespace transpose
