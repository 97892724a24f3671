// The weights of 32 points in shared memory, placed as their windows need them.
#pragma once

#include "product.cuh"
#include "sweep.hpp"

namespace spread::tensor {

/// Each row holds one cell's weight for every point, and is zero outside the point's stencil.
template <class S>
class alignas(16) Batch {
  using T = typename S::Real;

 public:
  /// With this pitch, the eight rows that a warp reads at once cover all the banks.
  static constexpr int pitch = warp_threads + 8;

  /// Fills in the lane's own point. `edge` is u - w/2 along each axis.
  __device__ Place stage(const T (&edge)[S::dims], Extent cells, const Kernel<T>& kernel) {
    clear();
    const int sides[3] = {cells.x, S::dims == 3 ? cells.y : cells.z, cells.z};
    constexpr int steps[3] = {S::step_x, S::dims == 3 ? S::step_y : S::step_z, S::step_z};
    T lead[S::dims];
    int first[3] = {};
    int inset[3] = {};
#pragma unroll
    for (int axis = 0; axis < S::dims; ++axis) {
      const Origin<T> origin = origin_at(edge[axis], sides[axis]);
      const int role = role_of(axis);
      lead[axis] = origin.lead;
      first[role] = origin.cell;
      inset[role] = static_cast<unsigned>(origin.cell) % steps[axis];
    }

    T* x = along_x(inset[0]) + lane();
    T* y = along_y(inset[1]) + lane();
    T* z = along_z(0) + lane();
    const Columns columns(first[2]);
    kernel.template visit<S::dims, S::width>(lead, [&](int axis, int i, T weight) {
      const int role = role_of(axis);
      (role == 0 ? x[i * pitch] : role == 1 ? y[i * warp_threads] : z[columns[i] * pitch]) = weight;
    });

    const unsigned last_band = (inset[1] + reach(2, S::dims, S::width) - 1) / S::band_rows;
    return {first[0] - inset[0], first[1] - inset[1], first[2] - inset[2],
            (2U << last_band) - (1U << static_cast<unsigned>(inset[1]) / S::band_rows)};
  }

  __device__ T* along_x(int cell) { return weights_ + cell * pitch; }
  __device__ T* along_z(int column) { return along_x(S::wide + column); }
  __device__ T* along_y(int row) { return along_z(S::deep) + row * warp_threads; }
  __device__ T* of_plane(int plane) { return along_z(Columns(plane)[0]); }

 private:
  /// Returns 0 for x, 1 for y and 2 for the swept axis.
  __device__ static constexpr int role_of(int axis) { return axis == 1 && S::dims == 2 ? 2 : axis; }

  /// Maps the planes from `first` to the columns of the sums, with four bits per plane. Of each
  /// eight planes, the first four take the even columns. Neighbouring planes are then in different
  /// lanes, and are written out by one instruction.
  class Columns {
   public:
    __device__ explicit Columns(int first) {
      const unsigned low = 0x75316420;
      const unsigned high = S::layers == 1 ? low : low + 0x88888888;
      const bool swapped = S::layers == 2 && (first & tile_side) != 0;
      digits_[0] = __funnelshift_r(swapped ? high : low, swapped ? low : high, 4 * first);
      digits_[1] = digits_[0] ^ 0x88888888;
    }
    __device__ int operator[](int i) const { return digits_[i / 8] >> 4 * (i % 8) & 15; }

   private:
    unsigned digits_[2];
  };

  __device__ void clear() {
    constexpr int words = sizeof weights_ / sizeof(int4);
#pragma unroll
    for (int i = 0; i < words; i += warp_threads) {
      if (i + warp_threads <= words || i + lane() < words) {
        reinterpret_cast<int4*>(weights_)[i + lane()] = {0, 0, 0, 0};
      }
    }
    __syncwarp();
  }

  T weights_[(S::wide + (S::dims > 1 ? S::deep : 0)) * pitch +
             (S::dims == 3 ? S::high : 0) * warp_threads];
};

}  // namespace spread::tensor
