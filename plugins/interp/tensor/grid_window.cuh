// A warp's rows of a window of the grid, in registers.
//
// For eight points and one row, a matrix product sums over the planes: (the row's cells, by plane)
// by (plane weights, by point). The weights across the rows, and then those along x, are applied to
// the products. A plane keeps its registers while it is in the window.
#pragma once

#include "../../spread/tensor/rows.cuh"

namespace spread::tensor {

template <class S>
class GridWindow {
  using T = typename S::Real;
  using Rows = WarpRows<S>;

 public:
  __device__ explicit GridWindow(int warp) : rows_{warp} {}

  __device__ const Place& place() const { return at_; }

  /// Loads the planes of the window at `to` that this one lacks.
  __device__ void move_to(const Place& to, const Complex<T>* grid, const Extent& extent) {
    const int kept_from = to.x == at_.x && to.y == at_.y ? at_.z : -S::deep;
    at_ = to;
#pragma unroll
    for (int n = 0; n < 2 * S::layers; ++n) {
      const int plane = to.z + ((ring_slot(n / 2, n % 2) - to.z) & (S::deep - 1));
      if (static_cast<unsigned>(plane - kept_from) < S::deep) continue;
      load_plane(n / 2, n % 2, extent,
                 grid + std::int64_t{wrapped(plane, extent.z)} * extent.y * extent.x);
    }
  }

  /// For each lane that passes `member` as true, writes the sum over this warp's rows at that
  /// lane's place in `sums`. It may write nothing for a point that reaches none of them.
  __device__ void read(Batch<S>& batch, bool member, unsigned reached, Complex<T>* sums) const {
    const unsigned members = __ballot_sync(whole_warp, member);
    const unsigned work = rows_.work(member, reached);
    constexpr int unrolled = S::layers == 1 ? 4 : 1;
#pragma unroll unrolled
    for (int first = 0; first < warp_threads; first += 8) {
      if ((work & 0xffU << first) == 0) continue;
      const T sum = read_eight(batch, first, work >> first);
      const int point = first + 2 * lane_t() + lane_g() % 2;
      if (lane_g() < 4 && (members >> point & 1) != 0) (&sums[point].re)[lane_g() / 2] = sum;
    }
  }

 private:
  __device__ void load_plane(int layer, int odd, const Extent& extent, const Complex<T>* plane) {
    using Pair = std::conditional_t<sizeof(T) == 4, float2, double2>;
#pragma unroll
    for (int tile = 0; tile < S::tiles; ++tile) {
      const Complex<T>* line = plane + wrapped(at_.x + tile * tile_side + lane_g(), extent.x);
#pragma unroll
      for (int row = 0; row < S::warp_rows; ++row) {
        const unsigned y = S::dims == 3 ? wrapped(at_.y + rows_.row(row), extent.y) : 0;
        const Pair cell = __ldg(reinterpret_cast<const Pair*>(
            line + std::uint64_t{y} * static_cast<unsigned>(extent.x)));
        cells_[row][layer][tile][2 * odd] = cell.x;
        cells_[row][layer][tile][2 * odd + 1] = cell.y;
      }
    }
  }

  /// Returns part g / 2 % 2 of the sum of point 2t + g % 2.
  __device__ T read_eight(Batch<S>& batch, int first, unsigned reached) const {
    const auto two = [point = first + 2 * lane_t()](const T* row) { return two_at(row + point); };
    Factor<T, 2> planes[S::layers];
#pragma unroll
    for (int n = 0; n < 2 * S::layers; ++n) {
      const T* weights = batch.along_z(n / 2 * tile_side + 2 * lane_t() + n % 2);
      planes[n / 2].set(n % 2, weights[first + lane_g()], Cut::rounded);
    }

    T columns[S::tiles][4] = {};
#pragma unroll
    for (int band = 0; band < Rows::bands; ++band) {
      if (!S::always_reaches(band) && (reached & 1U << band) == 0) continue;
#pragma unroll
      for (int row = band * S::band_rows; row < (band + 1) * S::band_rows; ++row) {
        const Two<T> weight = S::dims == 3 ? two(batch.along_y(rows_.row(row))) : Two<T>{{1, 1}};
#pragma unroll
        for (int tile = 0; tile < S::tiles; ++tile) {
          T product[4] = {};
          sum_planes(row, tile, planes, product);
#pragma unroll
          for (int i = 0; i < 4; ++i) columns[tile][i] += product[i] * weight.of[i % 2];
        }
      }
    }

    T sums[4] = {};
#pragma unroll
    for (int tile = 0; tile < S::tiles; ++tile) {
      const Two<T> weight = two(batch.along_x(tile * tile_side + lane_g()));
#pragma unroll
      for (int i = 0; i < 4; ++i) sums[i] += columns[tile][i] * weight.of[i % 2];
    }
    const T sum = keep_one(keep_one(sums[0], sums[1], 4), keep_one(sums[2], sums[3], 4), 8);
    return sum + __shfl_xor_sync(whole_warp, sum, 16);
  }

  __device__ void sum_planes(int row, int tile, const Factor<T, 2> (&planes)[S::layers],
                             T (&product)[4]) const {
#pragma unroll
    for (int layer = 0; layer < S::layers; ++layer) {
      Factor<T, 4> cells;
#pragma unroll
      for (int i = 0; i < 4; ++i) cells.set(i, cells_[row][layer][tile][i], Cut::truncated);
#pragma unroll
      for (int term = 0; term < product_terms<T>; ++term)
        add_product(product, cells, planes[layer], term);
    }
  }

  /// Of two lanes that are `distance` apart, the lower gets the sum of their first values, and the
  /// upper that of their second.
  __device__ static T keep_one(T first, T second, int distance) {
    const bool upper = (lane() & distance) != 0;
    return (upper ? second : first) + __shfl_xor_sync(whole_warp, upper ? first : second, distance);
  }

  T cells_[S::warp_rows][S::layers][S::tiles][4] = {};
  Place at_{-1, 0, 0, 0};
  Rows rows_;
};

}  // namespace spread::tensor
