// Moves the rows of a tile between global and shared memory in aligned packs of 16 bytes, wherever
// each row starts. A warp's packs go to memory eight at a time, so pairs of lanes take whole
// sectors.
#pragma once

#include "band_plan.hpp"
#include "shared_memory.cuh"
#include "words.cuh"

#include <assay/cuda/warp.cuh>

namespace transpose {

/// Divides using a multiplication. It is exact while the two numbers' product is below 2^31.
class SmallDivisor {
 public:
  explicit SmallDivisor(int divisor) : magic_(assay::ceil_div<unsigned>(1U << 31, divisor)) {}
  __device__ int quotient(int dividend) const { return __umulhi(2 * dividend, magic_); }

 private:
  unsigned magic_;
};

/// Where a row is in global memory, and where it is staged.
template <class T>
struct alignas(16) RowPlace {
  __device__ T* global() const {
    __builtin_assume(__isGlobal(start));
    return start;
  }

  T* start;    ///< This is null if the row is left out.
  int staged;  ///< The index in shared memory of the row's first element.
};

template <class T>
struct TileRows {
  static constexpr int per_pack = 16 / sizeof(T);

  /// Starts to copy the packs that hold the rows. A row must be staged at its own place in a pack.
  /// Only the pack that holds `matrix` can reach outside the matrix and the stash.
  __device__ void start_loads(const RowPlace<T>* places, const T* matrix) const {
    const T* const first_pack = matrix - lead_of<per_pack>(matrix);
    each_pack(places, [&](const T* from, T* to, int along) {
      if (along >= columns || along <= -per_pack) return;
      if (per_pack > 1 && along < 0 && from == first_pack) {
#pragma unroll 1
        for (int k = -along; k < min(per_pack, columns - along); ++k) to[k] = from[k];
      } else {
        __pipeline_memcpy_async(to, from, 16);
      }
    });
  }

  /// Stores the rows from wherever they are staged: whole packs, and then the rest one by one.
  __device__ void store(const RowPlace<T>* places) const {
    each_pack(places, [&](T* to, const T* from, int along) {
      if (along >= 0 && along + per_pack <= columns) *reinterpret_cast<uint4*>(to) = pack_at(from);
    });
    if constexpr (per_pack > 1) {
      // A row's first and last packs take a thread for each element.
      const int k = threadIdx.x % per_pack;
      const bool last = threadIdx.x / per_pack % 2 != 0;
      for (int r = threadIdx.x / (2 * per_pack); r < rows; r += band_threads / (2 * per_pack)) {
        const RowPlace<T> place = places[r];
        const int lead = lead_of<per_pack>(place.start);
        const int along = (last ? (lead + columns) & -per_pack : 0) - lead + k;
        if (place.start != nullptr && (last || lead > 0) && along >= 0 && along < columns)
          place.global()[along] = shared[place.staged + along];
      }
    }
  }

  T* shared;
  int rows;
  int columns;
  int row_packs;
  SmallDivisor by_row_packs;

 private:
  /// Calls `visit(global, shared, along)` for the first element of each pack of global memory,
  /// whose index in its row is `along`.
  template <class Visit>
  __device__ void each_pack(const RowPlace<T>* places, Visit visit) const {
#pragma unroll
    for (int item = 0; item < band_tile_packs / band_threads; ++item) {
      const int i = threadIdx.x + item * band_threads;
      const int r = by_row_packs.quotient(i);
      if (r >= rows) break;
      const RowPlace<T> place = places[r];
      const int along = (i - r * row_packs) * per_pack - lead_of<2 * per_pack>(place.start);
      if (place.start != nullptr)
        visit(place.global() + along, shared + place.staged + along, along);
    }
  }

  /// It may read four bytes past the pack.
  __device__ uint4 pack_at(const T* from) const {
    if constexpr (sizeof(T) == 16) {
      return *reinterpret_cast<const uint4*>(from);
    } else if constexpr (sizeof(T) == 8) {
      const auto* halves = reinterpret_cast<const uint2*>(from);
      return {halves[0].x, halves[0].y, halves[1].x, halves[1].y};
    } else {
      const auto offset = static_cast<unsigned>((from - shared) * sizeof(T));
      const auto* words = reinterpret_cast<const unsigned*>(shared) + offset / 4;
      const auto word = [&](int k) {
        return sizeof(T) == 4 ? words[k] : __funnelshift_r(words[k], words[k + 1], offset * 8);
      };
      return {word(0), word(1), word(2), word(3)};
    }
  }
};

}  // namespace transpose
