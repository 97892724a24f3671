// The band transpose on a GPU; bands.hpp has the algorithm.
//
// Idea    One launch runs all the steps, with one block per tile. As soon as its strip has been
//         written, a block copies its tile, and the data to be evicted into its place, to shared
//         memory. Only its stores to the band wait for the whole previous step, so steps overlap.
// Bytes   1.5 times the traffic of a copy, up to 1.9 for two rows. Shared: under 44 KB per block.
// Limits  A block waits only for blocks of lower index, and relies on those having started, as
//         CUB's scan does. Steps of under about 5 MB are bound by the latency of that wait.
#pragma once

#include "band_plan.hpp"
#include "shared_memory.cuh"

#include <assay/cuda/launch.cuh>
#include <assay/cuda/warp.cuh>

#include <cuda_pipeline.h>
#include <cuda/atomic>

namespace transpose {

template <class T>
struct Places {
  __device__ T* at(const Bands& bands, std::int64_t place) const {
    return place < bands.stash_begin ? matrix + place : stash + (place - bands.stash_begin);
  }

  T* matrix;
  T* stash;
  std::uint32_t* counters;
};

/// Divides using a multiplication. It is exact for dividends and divisors below 2^15.
class SmallDivisor {
 public:
  explicit SmallDivisor(int divisor) : magic_(assay::ceil_div<unsigned>(1U << 31, divisor)) {}
  __device__ int quotient(int dividend) const { return __umulhi(2 * dividend, magic_); }

 private:
  unsigned magic_;
};

using Counter = cuda::atomic_ref<std::uint32_t, cuda::thread_scope_device>;

__device__ inline void wait_for(Counter counter, std::uint32_t least) {
  while (least > 0 && counter.load(cuda::memory_order_acquire) < least) __nanosleep(40);
}

/// Tells the compiler that a pointer loaded from shared memory points to global memory.
template <class T>
__device__ T* in_global(T* pointer) {
  __builtin_assume(__isGlobal(pointer));
  return pointer;
}

template <class T, bool Wide>
__global__ void __launch_bounds__(band_threads, assay::cuda::resident_threads / band_threads)
    move_bands(const __grid_constant__ Bands bands, BandTiles tiles, SmallDivisor by_rows,
               SmallDivisor by_columns, Places<T> places) {
  constexpr int capacity = band_tile_capacity(sizeof(T));
  __shared__ T staged[padded_band_tile_capacity(sizeof(T))];  // Transposed, at an odd pitch.
  __shared__ T held[capacity];
  __shared__ T* slots[band_tile_rows];
  __shared__ T* evicted[band_tile_rows];

  const Tile tile = tiles.at(bands, Wide, blockIdx.x);
  const int pitch = tiles.rows | 1;
  T* const band = places.matrix + tile.first_row +
                  (bands.first_column(tile.step) + tile.first_column) * bands.m;
  const auto in_band = [&](int r, int c) {
    return band + std::uint64_t{static_cast<unsigned>(c)} * static_cast<unsigned>(bands.m) + r;
  };
  const auto along_rows = [&](auto visit) {
#pragma unroll 4
    for (int item = 0; item < capacity / band_threads; ++item) {
      const int i = threadIdx.x + item * band_threads;
      const int r = by_columns.quotient(i);
      const int c = i - r * tiles.columns;
      if (r < tile.rows && c < tile.columns) visit(r, c, held[i]);
    }
  };
  const auto along_columns = [&](auto visit) {
#pragma unroll 4
    for (int item = 0; item < capacity / band_threads; ++item) {
      const int i = threadIdx.x + item * band_threads;
      const int c = by_rows.quotient(i);
      const int r = i - c * tiles.rows;
      if (r < tile.rows && c < tile.columns) visit(r, c);
    }
  };

  // A tile is counted only after all tiles of earlier steps, so one counter serves every step.
  const bool keeper = threadIdx.x == band_threads - 1;
  const Counter all_tiles(places.counters[0]);
  const Counter strip_tiles(places.counters[BandPlan::first_strip_counter + tile.strip]);
  const auto count_this_tile = [&] {
    cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_device);
    all_tiles.fetch_add(1, cuda::memory_order_relaxed);
    if (tile.step != Bands::left_over) strip_tiles.fetch_add(1, cuda::memory_order_relaxed);
  };

  // Find the rows, and wait until the slots hold what is to be read from them.
  if (!Wide)
    along_columns([&](int r, int c) { start_copy(&staged[c * pitch + r], in_band(r, c)); });
  if (threadIdx.x < tile.rows) {
    const RowMove move = bands.move(tile.step, tile.first_row + threadIdx.x);
    slots[threadIdx.x] = places.at(bands, move.source) + tile.first_column;
    evicted[threadIdx.x] = move.evicted == RowMove::nowhere
                               ? nullptr
                               : places.at(bands, move.evicted) + tile.first_column;
  }
  if (keeper) wait_for(strip_tiles, tiles.needed_in_strip(bands, Wide, tile));
  __syncthreads();

  // Load the rest, while the `keeper` thread waits until the previous step has read what this tile
  // overwrites.
  along_rows([&](int r, int c, T& mine) {
    if (Wide) start_copy(&staged[c * pitch + r], in_global(slots[r]) + c);
    if (evicted[r] != nullptr) start_copy(&mine, in_global(Wide ? evicted[r] : slots[r]) + c);
  });
  __pipeline_commit();
  if (keeper) wait_for(all_tiles, tile.tiles_before);
  __pipeline_wait_prior(0);

  if constexpr (Wide) {
    // A thread overwrites only what it has just read itself, so it need not wait.
    along_rows([&](int r, int c, T& mine) {
      if (evicted[r] != nullptr) in_global(slots[r])[c] = mine;
    });
    __syncthreads();
    if (keeper) count_this_tile();  // No later step reads the band.
    along_columns([&](int r, int c) { *in_band(r, c) = staged[c * pitch + r]; });
  } else {
    __syncthreads();
    along_rows([&](int r, int c, T& mine) {
      in_global(slots[r])[c] = staged[c * pitch + r];
      if (evicted[r] != nullptr) in_global(evicted[r])[c] = mine;
    });
    __syncthreads();
    if (keeper) count_this_tile();
  }
}

inline constexpr int stash_threads = 256;
inline constexpr int stash_items = 8;

/// With `Fill`, fills the stash and clears the counters. Otherwise copies the stash back.
template <class T, bool Fill>
__global__ void __launch_bounds__(stash_threads)
    move_stash(const __grid_constant__ Bands bands, Places<T> places, std::int64_t counters) {
  for (auto i : assay::cuda::grid_stride(Fill ? counters : 0)) places.counters[i] = 0;

  const std::int64_t first = std::int64_t{blockIdx.x} * stash_threads * stash_items + threadIdx.x;
  const std::int64_t end = first + stash_threads * stash_items;
  if (end > bands.tail_size()) {
    for (std::int64_t i = first; i < min(end, bands.stash_size()); i += stash_threads) {
      T& home = places.matrix[bands.stashed(i)];
      (Fill ? places.stash[i] : home) = Fill ? home : places.stash[i];
    }
    return;
  }

  T* const home = places.matrix + bands.stash_begin + first;
  T* const stash = places.stash + first;
  T values[stash_items];
#pragma unroll
  for (int i = 0; i < stash_items; ++i) values[i] = (Fill ? home : stash)[i * stash_threads];
#pragma unroll
  for (int i = 0; i < stash_items; ++i) (Fill ? stash : home)[i * stash_threads] = values[i];
}

/// The workspace must be aligned to 256 bytes.
template <class T>
void transpose_by_bands(const BandPlan& plan, T* matrix, std::byte* workspace,
                        assay::cuda::Stream stream) {
  const Places<T> places{matrix, reinterpret_cast<T*>(workspace + plan.stash_offset_bytes()),
                         reinterpret_cast<std::uint32_t*>(workspace)};
  const auto stash = [&](auto kernel) {
    const auto blocks =
        assay::ceil_div<std::int64_t>(plan.bands.stash_size(), stash_threads * stash_items);
    stream.launch(kernel, {blocks, stash_threads}, plan.bands, places, plan.counter_count());
  };
  const auto steps = [&](auto kernel) {
    stream.launch(kernel, {plan.tiles.count(), band_threads}, plan.bands, plan.tiles,
                  SmallDivisor(plan.tiles.rows), SmallDivisor(plan.tiles.columns), places);
  };
  if (plan.wide) {
    stash(move_stash<T, true>);
    steps(move_bands<T, true>);
  } else {
    stream.zero(assay::Span(places.counters, plan.counter_count()));
    steps(move_bands<T, false>);
    stash(move_stash<T, false>);
  }
}

}  // namespace transpose
