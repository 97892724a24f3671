// Code shared by the variants in which a block takes part of a bin, and keeps the cells that its
// points reach as a padded tile in shared memory.
#pragma once

#include "atomics.cuh"
#include "subproblems.cuh"

#include <algorithm>

namespace spread {

inline constexpr int tile_part_points = 1024;

/// A bin and its padding, as a kernel sees them.
template <class T>
struct Tiles {
  /// Returns the sorted slots of the calling block's points.
  __device__ Span<const Index> block_points() const {
    const Subproblem mine = subproblems.items[blockIdx.x];
    const Index begin = offsets[mine.owner] + mine.part * tile_part_points;
    return {order + begin, min(offsets[mine.owner + 1] - begin, Index{tile_part_points})};
  }
  __device__ void block_corner(int (&corner)[3]) const {
    bins.first_cell(subproblems.items[blockIdx.x].owner, corner);
  }
  __host__ __device__ int cell_count() const { return extent[0] * extent[1] * extent[2]; }
  __device__ int cell(int x, int y, int z) const { return (z * extent[1] + y) * extent[0] + x; }

  __device__ void clear(Complex<T>* tile) const {
    for (int i = threadIdx.x; i < cell_count(); i += blockDim.x) tile[i] = {0, 0};
  }

  __device__ void load(Complex<T>* tile, const int (&corner)[3], const int (&cells)[3],
                       const Complex<T>* grid) const {
    // The padding of a truncated bin can lie over a period away, where no point reaches.
    const auto along = [&](int axis, int i) {
      return min(wrap(corner[axis] + i, cells[axis]), cells[axis] - 1);
    };
    for (int i = threadIdx.x; i < cell_count(); i += blockDim.x) {
      const int row = i / extent[0];
      const int z = row / extent[1];
      tile[i] = grid[row_offset(cells, along(1, row - z * extent[1]), along(2, z)) +
                     along(0, i - row * extent[0])];
    }
  }

  /// Adds the tile to the grid. Cells that no point reached are zero and are skipped, so the rest
  /// lie within one period of the grid.
  __device__ void flush(const Complex<T>* tile, const int (&corner)[3], const int (&cells)[3],
                        Complex<T>* grid) const {
    for (int i = threadIdx.x; i < cell_count(); i += blockDim.x) {
      const Complex<T> value = tile[i];
      if (is_zero(value)) continue;
      const int row = i / extent[0];
      const int z = row / extent[1];
      add_to_grid(grid + wrap(corner[0] + i - row * extent[0], cells[0]) +
                      row_offset(cells, wrap(corner[1] + row - z * extent[1], cells[1]),
                                 wrap(corner[2] + z, cells[2])),
                  value);
    }
  }

  Bins bins;
  int extent[3];
  SubproblemList subproblems;
  const Index* offsets;
  const Index* order;
};

struct BinLoad {
  __device__ std::int64_t operator()(Index bin) const { return offsets[bin + 1] - offsets[bin]; }
  const Index* offsets;
};

/// Halves the longest side of `bin` until its tile and `other_bytes` fit in shared memory.
template <class T>
Bins fitted_bins(const Args<T>& args, Extents bin, std::size_t other_bytes) {
  const auto limit =
      static_cast<std::size_t>(assay::cuda::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin));
  for (;;) {
    const Bins bins(args, bin);
    std::size_t bytes = sizeof(Complex<T>);
    for (int axis = 0; axis < args.dims; ++axis) bytes *= bins.size[axis] + args.width - 1;
    if (bytes + other_bytes <= limit) return bins;
    int& longest = *std::max_element(bin.begin(), bin.end());
    if (longest == 1) {
      assay::unsupported("needs ", bytes + other_bytes, " bytes of shared memory, has ", limit);
    }
    longest /= 2;
  }
}

/// Reads the options that set a 3D bin's sides.
inline Extents bin_options(const Context& context) {
  return {static_cast<int>(context.option("bin_x")), static_cast<int>(context.option("bin_y")),
          static_cast<int>(context.option("bin_z"))};
}

/// Implements every step of a tile method except run. `Method::bins(args, context)` chooses the
/// bins.
template <class Method>
struct TileMethod {
  struct Plan {
    template <class T>
    Plan(const Args<T>& args, Context& context)
        : sorted(Method::bins(args, context), args.count, context.workspace),
          subproblems(sorted.bins.count(), args.count, tile_part_points, context.workspace) {}

    template <class T>
    Tiles<T> tiles(const Args<T>& args) const {
      const auto extent = [&](int axis) {
        return sorted.bins.size[axis] + reach(axis, args.dims, args.width) - 1;
      };
      return {sorted.bins,
              {extent(0), extent(1), extent(2)},
              subproblems.list(),
              sorted.offsets.values.data(),
              sorted.order.data()};
    }

    /// A block takes a subproblem along x, and a vector along y.
    template <class T>
    assay::cuda::Shape shape(const Tiles<T>& tiles, int threads, int vectors) const {
      return {.blocks = subproblems.most(),
              .threads = threads,
              .shared_bytes = tiles.cell_count() * sizeof(Complex<T>),
              .blocks_y = vectors};
    }

    BinnedOrder sorted;
    Subproblems subproblems;
  };

  template <class T>
  static void supports(const Args<T>& args, Context& context) {
    require_indexable(args.count);
    require_countable(Method::bins(args, context).count());
  }

  template <class T>
  static void reserve(const Args<T>& args, Context& context) {
    Plan{args, context};
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const Plan plan(args, context);
    plan.sorted.sort(args, stream);
    plan.subproblems.cut(BinLoad{plan.sorted.offsets.values.data()}, stream);
  }
};

struct PublishedTiles : TileMethod<PublishedTiles> {
  // The default bin sizes are those of Shih et al.
  static constexpr assay::Option options[] = {{"bin_x", 16, 1, 64, "cells of a 3D bin along x"},
                                              {"bin_y", 16, 1, 64, "cells of a 3D bin along y"},
                                              {"bin_z", 2, 1, 64, "cells of a 3D bin along z"}};

  template <class T>
  static Bins bins(const Args<T>& args, const Context& context) {
    return fitted_bins(args, for_dims(args.dims, {1024, 1, 1}, {32, 32, 1}, bin_options(context)),
                       0);
  }
};

}  // namespace spread
