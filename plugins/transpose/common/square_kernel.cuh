// In-place transpose of an n x n matrix by exchanging mirrored tiles.
//
// Idea    One block owns tile (i, j) and tile (j, i), j <= i. It stages both in shared memory
//         before writing either, so blocks never wait on each other. Where the side and the address
//         allow, small elements go in square cells that are transposed in registers, for wider
//         accesses.
// Bytes   2 n^2 sizeof(T): every element is read once and written once, along rows. No workspace.
// Limits  Square only. Rows that do not start on a 32-byte sector cost up to a third of the speed,
//         so large matrices with such rows go to unaligned_square.cuh.
#pragma once

#include "unaligned_square.cuh"

namespace transpose {

inline constexpr int square_tile_side = 32;

/// A square of Side x Side elements.
template <class T, int Side>
struct alignas(Side* Side * sizeof(T)) Cell {
  struct alignas(Side * sizeof(T)) Row {
    T values[Side];
  };
  static constexpr int block_threads = Side * Side * sizeof(T) < 16 ? 256 : 512;

  __device__ void load(const T* first, std::int64_t n) {
#pragma unroll
    for (int i = 0; i < Side; ++i) rows[i] = *reinterpret_cast<const Row*>(first + i * n);
  }

  __device__ void store_transposed(T* first, std::int64_t n) const {
#pragma unroll
    for (int i = 0; i < Side; ++i) {
      Row column;
#pragma unroll
      for (int j = 0; j < Side; ++j) column.values[j] = rows[j].values[i];
      *reinterpret_cast<Row*>(first + i * n) = column;
    }
  }

  Row rows[Side];
};

template <class T, int Side>
__global__ void __launch_bounds__(Cell<T, Side>::block_threads)
    exchange_tiles(T* matrix, std::int64_t n, TilePairs pairs) {
  constexpr int side = square_tile_side;
  constexpr int stride = Cell<T, Side>::block_threads / side;
  constexpr int items = side / stride;
  __shared__ Cell<T, Side> staged[2][side][side + 1];

  const TilePair pair = pairs.at(blockIdx.x);
  const std::int64_t first[2] = {std::int64_t{pair.row} * side, std::int64_t{pair.column} * side};
  if (pair.column > pair.row || first[0] * Side >= n) return;
  const auto extent = [&](int k) {
    return static_cast<int>(min(n / Side - first[k], std::int64_t{side}));
  };
  const int x = threadIdx.x % side;
  const auto each_cell = [&](auto visit) {
#pragma unroll
    for (int item = 0; item < items; ++item) {
#pragma unroll
      for (int k = 0; k < 2; ++k) {
        const int y = threadIdx.x / side + item * stride;
        T* const cell = matrix + ((first[k] + y) * n + first[1 - k] + x) * Side;
        if (y < extent(k) && x < extent(1 - k)) visit(k, item, y, cell);
      }
    }
  };

  Cell<T, Side> loaded[2][items];
  each_cell([&](int k, int item, int, T* cell) { loaded[k][item].load(cell, n); });
  each_cell([&](int k, int item, int y, T*) { staged[k][y][x] = loaded[k][item]; });
  __syncthreads();
  each_cell([&](int k, int, int y, T* cell) {
    const Cell<T, Side> mirror = staged[1 - k][x][y];
    mirror.store_transposed(cell, n);
  });
}

template <class T>
void transpose_square(T* matrix, std::int64_t n, assay::cuda::Stream stream) {
  constexpr int side = sizeof(T) == 1 ? 4 : sizeof(T) <= 4 ? 2 : 1;
  constexpr int in_sector = 32 / sizeof(T);
  const bool is_large = n * n * std::int64_t{sizeof(T)} > 8 << 20;
  const auto exchange = [&]<int Side>(std::integral_constant<int, Side> /*side*/) {
    const TilePairs pairs(n / Side, square_tile_side);
    stream.launch(exchange_tiles<T, Side>, {pairs.blocks(), Cell<T, Side>::block_threads}, matrix,
                  n, pairs);
  };
  if (is_large && (n % in_sector != 0 || lead_of<in_sector>(matrix) != 0) &&
      StagedPair<T, UsualShape<T>>::fits(n)) {
    exchange_unaligned<T, UsualShape<T>>(matrix, n, stream);
  } else if (n % side == 0 && lead_of<side>(matrix) == 0) {
    exchange(std::integral_constant<int, side>{});
  } else {
    exchange(std::integral_constant<int, 1>{});
  }
}

}  // namespace transpose
