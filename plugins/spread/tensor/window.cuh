// A warp's rows of a window, in registers.
//
// For eight points and one row, the update is a matrix product: (x weights times strengths) by
// (plane weights times that row's weight). A plane keeps its column of the sums while it is in the
// window, so moving the window shifts no registers.
#pragma once

#include "rows.cuh"

#include <numeric>

namespace spread::tensor {

// These atomic adds name global memory explicitly, because the compiler cannot infer the address
// space of an address computed in bytes.

__device__ inline void add_to_global(void* to, double value) {
  asm volatile("red.global.add.f64 [%0], %1;" ::"l"(__cvta_generic_to_global(to)), "d"(value));
}

__device__ inline void add_to_global(void* to, float re, float im) {
  asm volatile(
#if __CUDA_ARCH__ >= 900
      "red.global.add.v2.f32 [%0], {%1, %2};"
#else
      "red.global.add.f32 [%0], %1; red.global.add.f32 [%0 + 4], %2;"
#endif
      ::"l"(__cvta_generic_to_global(to)),
      "f"(re), "f"(im));
}

template <class S>
class Window {
  using T = typename S::Real;
  using Rows = WarpRows<S>;
  /// Floats are added to the grid as whole cells, so a lane holds a cell's real and imaginary
  /// parts. Doubles are added one part at a time, so neighbouring lanes share a cell, and each lane
  /// holds parts of two cells.
  static constexpr bool whole_cells = sizeof(T) == 4;
  /// See retire_plane.
  static constexpr int group = whole_cells && S::width >= 8 ? 1 : std::gcd(S::warp_rows, 4);

 public:
  /// The warp's own shared memory.
  struct alignas(16) Scratch {
    T strengths[2][Batch<S>::pitch];
  };

  __device__ Window(int warp, Scratch& scratch) : rows_{warp}, scratch_(scratch) {}

  __device__ const Place& place() const { return at_; }

  /// Adds the points of the batch whose lanes pass `member` as true.
  __device__ void add(Batch<S>& batch, bool member, Complex<T> strength, unsigned reached) {
    __syncwarp();
    scratch_.strengths[0][lane()] = member ? strength.re : 0;
    scratch_.strengths[1][lane()] = member ? strength.im : 0;
    __syncwarp();
    const unsigned work = rows_.work(member, reached);
    // Wide kernels gain too little for the extra code.
    constexpr int unrolled = S::layers == 1 ? 4 : 1;
#pragma unroll unrolled
    for (int first = 0; first < warp_threads; first += 8) {
      if ((work & 0xffU << first) != 0) add_eight(batch, first, work >> first);
    }
  }

  /// Adds to the target, and clears, the planes that are not in the window at `to`.
  __device__ void move_to(const Place& to, const Target<T>& target) {
    if (at_.x >= 0) retire(to.x == at_.x && to.y == at_.y ? to.z : -S::deep, target);
    at_ = to;
  }

  /// Stores the sums as cells, x fastest, with plane p at p mod `deep`.
  __device__ void store(Complex<T>* cells) const {
#pragma unroll
    for (int n = 0; n < S::warp_rows * S::layers * S::tiles * 4; ++n) {
      const int i = n % 4;
      const int tile = n / 4 % S::tiles;
      const int layer = n / 4 / S::tiles % S::layers;
      const int own_row = n / 4 / S::tiles / S::layers;
      const int plane = ring_slot(layer, i % 2);
      Complex<T>* line = cells + (plane * S::high + rows_.row(own_row)) * S::wide;
      if (S::dims > 1 || plane == 0) {
        part_of(line[tile * tile_side + cell(i / 2)], i / 2) = sums_[own_row][layer][tile][i];
      }
    }
  }

 private:
  /// These give the cell and the part that this lane holds in a tile's upper (0) or lower (1) half.
  __device__ static int cell(int half) { return whole_cells ? lane_g() : lane_g() / 2 + 4 * half; }
  __device__ static int part(int half) { return whole_cells ? half : lane_g() % 2; }
  __device__ static T& part_of(Complex<T>& value, int half) { return (&value.re)[part(half)]; }

  __device__ void add_eight(Batch<S>& batch, int first, unsigned reached) {
    const auto two = [point = first + 2 * lane_t()](const T* row) { return two_at(row + point); };
    Factor<T, 4> left[S::tiles];
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const Two<T> strength = two(scratch_.strengths[part(half)]);
#pragma unroll
      for (int tile = 0; tile < S::tiles; ++tile) {
        const Two<T> weight = two(batch.along_x(tile * tile_side + cell(half)));
        left[tile].set(half, weight.of[0] * strength.of[0], Cut::rounded);
        left[tile].set(2 + half, weight.of[1] * strength.of[1], Cut::rounded);
      }
    }
    Two<T> planes[S::layers];
#pragma unroll
    for (int layer = 0; layer < S::layers; ++layer) {
      const T only_plane = lane_g() == 0 ? 1 : 0;
      planes[layer] = S::dims == 1 ? Two<T>{{only_plane, only_plane}}
                                   : two(batch.along_z(layer * tile_side + lane_g()));
    }

#pragma unroll
    for (int band = 0; band < Rows::bands; ++band) {
      if (!S::always_reaches(band) && (reached & 1U << band) == 0) continue;
      Factor<T, 2> right[S::band_rows][S::layers];
#pragma unroll
      for (int i = 0; i < S::band_rows; ++i) {
        const Two<T> weight =
            S::dims == 3 ? two(batch.along_y(rows_.row(band * S::band_rows + i))) : Two<T>{{1, 1}};
#pragma unroll
        for (int n = 0; n < 2 * S::layers; ++n) {
          right[i][n / 2].set(n % 2, planes[n / 2].of[n % 2] * weight.of[n % 2], Cut::rounded);
        }
      }
#pragma unroll
      for (int term = 0; term < product_terms<T>; ++term) {
#pragma unroll
        for (int n = 0; n < S::band_rows * S::layers * S::tiles; ++n) {
          const int i = n / S::tiles / S::layers;
          const int layer = n / S::tiles % S::layers;
          add_product(sums_[band * S::band_rows + i][layer][n % S::tiles], left[n % S::tiles],
                      right[i][layer], term);
        }
      }
    }
  }

  __device__ void retire(int kept_from, const Target<T>& target) {
    const Extent& extent = target.extent;
#pragma unroll
    for (int n = 0; n < (S::dims == 1 ? 1 : 2 * S::layers); ++n) {
      const int plane = at_.z + ((ring_slot(n / 2, n % 2) - at_.z) & (S::deep - 1));
      if (static_cast<unsigned>(plane - kept_from) < S::deep) continue;
      const unsigned stacked = blockIdx.y * extent.z + wrapped(plane, extent.z);
      retire_plane(n / 2, n % 2, extent,
                   target.cells + std::int64_t{stacked} * extent.y * extent.x);
    }
  }

  /// A lane writes its cells in groups of rows, and skips a group of zeros. A test for each cell
  /// saves up to a fifth on sparse points in a wide window. On dense points its branches cost 2% in
  /// f32, but up to 11% in f64.
  __device__ void retire_plane(int layer, int odd, const Extent& extent, Complex<T>* plane) {
    constexpr int adds = whole_cells ? 1 : 2;  // Per row of a tile.
    const std::uint64_t row_bytes = static_cast<unsigned>(extent.x * sizeof(Complex<T>));
    char* lines[S::tiles][2];
#pragma unroll
    for (int i = 0; i < 2 * S::tiles; ++i) {
      Complex<T>& first = plane[wrapped(at_.x + i / 2 * tile_side + cell(i % 2), extent.x)];
      lines[i / 2][i % 2] = reinterpret_cast<char*>(&part_of(first, i % 2));
    }

    unsigned y = S::dims == 3 ? at_.y + rows_.row(0) : 0;
#pragma unroll
    for (int first = 0; first < S::warp_rows; first += group) {
      unsigned ys[group];
#pragma unroll
      for (int i = 0; i < group; ++i) {
        if (first + i > 0) y += Rows::offset(first + i) - Rows::offset(first + i - 1);
        if (S::dims == 3) y = min(y, y - extent.y);
        ys[i] = y;
      }
#pragma unroll
      for (int n = 0; n < S::tiles * adds; ++n) {
        const int tile = n / adds;
        const int half = n % adds;
        unsigned bits = 0;
#pragma unroll
        for (int i = 0; i < group; ++i) {
          const T(&sums)[4] = sums_[first + i][layer][tile];
          bits |= bits_of(sums[2 * half + odd]) | (whole_cells ? bits_of(sums[2 + odd]) : 0);
        }
        if (bits == 0) continue;
#pragma unroll
        for (int i = 0; i < group; ++i) {
          T(&sums)[4] = sums_[first + i][layer][tile];
          char* const to = lines[tile][half] + ys[i] * row_bytes;
          if constexpr (whole_cells) {
            add_to_global(to, sums[odd], sums[2 + odd]);
            sums[2 + odd] = 0;
          } else {
            add_to_global(to, sums[2 * half + odd]);
          }
          sums[2 * half + odd] = 0;
        }
      }
    }
  }

  __device__ static unsigned bits_of(float value) { return __float_as_uint(value); }
  __device__ static unsigned bits_of(double value) {
    return __double2hiint(value) | __double2loint(value);
  }

  T sums_[S::warp_rows][S::layers][S::tiles][4] = {};
  Place at_{-1, 0, 0, 0};
  Rows rows_;
  Scratch& scratch_;
};

}  // namespace spread::tensor
