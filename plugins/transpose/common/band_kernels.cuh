// The band transpose on a GPU; bands.hpp has the algorithm.
//
// Idea    One launch runs all the steps, with one block per tile. A block waits for the few tiles
//         that write its slots, and copies its tile, and the data to be evicted into its place, to
//         shared memory. Only its stores wait for the whole previous step, and only for that step's
//         loads, so steps overlap.
// Bytes   1.5 times the traffic of a copy, up to 1.9 for two rows. Shared: about 100 KB per block.
// Limits  A block waits only for blocks of lower index, and relies on those having started, as
//         CUB's scan does. Steps of a few MB are bound by the latency of that wait.
#pragma once

#include "band_plan.hpp"
#include "tile_band.cuh"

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

using Counter = cuda::atomic_ref<std::uint32_t, cuda::thread_scope_device>;

__device__ inline void wait_for(Counter counter, std::uint32_t least) {
  while (least > 0 && counter.load(cuda::memory_order_acquire) < least) __nanosleep(40);
}

/// Shared memory holds the tile, and then the displaced rows. A staged row takes up to one more
/// pack for each word of the band's, which spreads a warp's rows over the banks. Reads reach a pack
/// past either end.
ASSAY_HOST_DEVICE constexpr int staged_packs(int tile_packs) {
  return 1 + tile_packs + max_column_words;
}
constexpr std::size_t band_shared_bytes(int tile_packs) {
  return (staged_packs(tile_packs) + tile_packs + 1) * std::size_t{16};
}

/// Returns the size of tile that this GPU has room for, beside the tables of rows.
inline int usable_tile_packs() {
  const bool fits =
      band_shared_bytes(band_tile_packs) + (6 << 10) <= static_cast<std::size_t>(block_capacity());
  return fits ? band_tile_packs : band_tile_packs / 2;
}

template <class T, bool Wide>
__global__ void __launch_bounds__(band_threads, 2)
    move_bands(const __grid_constant__ Bands bands, const __grid_constant__ BandTiles tiles,
               SmallDivisor by_row_packs, SmallDivisor by_pitch, Places<T> places) {
  constexpr int per_pack = TileRows<T>::per_pack;
  constexpr int in_word = per_word(sizeof(T));
  // The tile's rows in their slots, and the rows that those displace or are displaced by.
  __shared__ RowPlace<T> slots[band_tile_rows(sizeof(T))];
  __shared__ RowPlace<T> displaced_from[band_tile_rows(sizeof(T))];
  __shared__ RowPlace<T> displaced_to[band_tile_rows(sizeof(T))];

  const Tile tile = tiles.at(bands, Wide, blockIdx.x);
  const TileRows<T> rows{assay::cuda::dynamic_shared<T>(), tile.rows, tile.columns, tiles.row_packs,
                         by_row_packs};
  T* const band = places.matrix + tile.first_row +
                  (bands.first_column(tile.step) + tile.first_column) * bands.m;
  // A wide matrix's rows keep their places in a pack. Unless its width is a multiple of four, those
  // put two or four lanes in different banks, and the lanes can share a skew.
  const int skew_bits = Wide && in_word > 1 ? max(3 - __ffsll(bands.n), 0) : 0;
  const auto first_pack = [&](unsigned r) {
    return 1 + r * tiles.row_packs + (r / in_word >> skew_bits);
  };
  // The rows of a tall matrix may be staged at any place in a pack, and take turns at its words.
  const auto staged_row = [&](unsigned r) -> int {
    if (Wide) return slots[r].staged;
    return first_pack(r) * per_pack + r / in_word / 8 * in_word % per_pack;
  };
  const auto columns = [&] {
    return TileBand<T>(tiles, by_pitch, rows, band, static_cast<std::uint32_t>(bands.m),
                       staged_row);
  };

  const Counter loaded(places.counters[0]);
  const auto has_stored = [&](std::uint32_t index) {
    return Counter(places.counters[BandPlan::first_flag + index]);
  };

  // Small elements pass through registers, so their loads are best left until the others have
  // started. But a tile has time to spare if it must wait for the previous step, as it does if it
  // has all the rows, or if the GPU holds much more than one step's tiles.
  const bool band_first = in_word == 1 || tile.rows == bands.m || gridDim.x < 160U * bands.count();
  const auto load_band = [&] {
    if constexpr (in_word == 1) {
      columns().start_loads();
    } else {
      const T* const end = band + (tile.columns - 1) * bands.m + tile.rows;
      columns().load(band - places.matrix < in_word ||
                     places.matrix + bands.m * bands.n - end < in_word);
    }
  };
  if (!Wide && band_first) load_band();

  // Find the rows, and wait until the slots hold what is to be read from them.
  bool displaces = false;
  if (const int r = threadIdx.x; r < rows.rows) {
    const RowMove move = bands.move(tile.step, tile.first_row + r);
    T* const slot = places.at(bands, move.source) + tile.first_column;
    slots[r] = {slot, Wide ? static_cast<int>(first_pack(r)) * per_pack + lead_of<per_pack>(slot)
                           : staged_row(r)};
    displaced_from[r] = displaced_to[r] = {};
    displaces = move.evicted != RowMove::nowhere;
    if (displaces) {
      T* const evicted = places.at(bands, move.evicted) + tile.first_column;
      const int held =
          (staged_packs(tiles.rows * tiles.row_packs) + r * tiles.row_packs) * per_pack +
          lead_of<2 * per_pack>(Wide ? evicted : slot);
      displaced_from[r] = {Wide ? evicted : slot, held};
      displaced_to[r] = {Wide ? slot : evicted, held};
    }
    const RowStep writer = bands.writer(Wide, tile.step, tile.first_row + r);
    if (writer.step >= 0) wait_for(has_stored(tiles.index_of(Wide, writer, tile)), 1);
  }
  displaces = __syncthreads_or(displaces);

  if (Wide) rows.start_loads(slots, places.matrix);
  if (displaces) rows.start_loads(displaced_from, places.matrix);
  __pipeline_commit();
  if (!Wide && !band_first) load_band();

  // A tile overwrites what earlier steps read, so it waits until they have all loaded. It counts
  // itself only after that, so one counter serves every step.
  const bool keeper = threadIdx.x == band_threads - 1;
  if (!Wide && keeper) wait_for(loaded, tile.tiles_before);
  __pipeline_wait_prior(0);
  __syncthreads();
  if constexpr (Wide) {
    if (displaces) {  // These stores replace only what this tile has read.
      rows.store(displaced_to);
      __syncthreads();
    }
    if (keeper) {
      wait_for(loaded, tile.tiles_before);
      loaded.fetch_add(1, cuda::memory_order_relaxed);
    }
    if (threadIdx.x == 0 && (displaces || bands.is_listed()))
      has_stored(blockIdx.x).store(1, cuda::memory_order_release);
    __syncthreads();
    columns().store();
    if constexpr (in_word > 1)
      store_ends(rows, band, static_cast<std::uint32_t>(bands.m), staged_row);
  } else {
    if (keeper) loaded.fetch_add(1, cuda::memory_order_relaxed);
    rows.store(slots);
    if (displaces) rows.store(displaced_to);
    __syncthreads();
    if (keeper) has_stored(blockIdx.x).store(1, cuda::memory_order_release);
  }
}

inline constexpr int stash_threads = 256;
template <class T>
inline constexpr int stash_items = sizeof(T) < 4 ? 32 / sizeof(T) : 8;

/// With `Fill`, fills the stash and clears the counters. Otherwise copies the stash back.
template <class T, bool Fill>
__global__ void __launch_bounds__(stash_threads)
    move_stash(const __grid_constant__ Bands bands, Places<T> places, std::int64_t counters) {
  for (auto i : assay::cuda::grid_stride(Fill ? counters : 0)) places.counters[i] = 0;

  const std::int64_t first =
      std::int64_t{blockIdx.x} * stash_threads * stash_items<T> + threadIdx.x;
  const std::int64_t end = first + stash_threads * stash_items<T>;
  if (end > bands.tail_size()) {
    for (std::int64_t i = first; i < min(end, bands.stash_size()); i += stash_threads) {
      T& home = places.matrix[bands.stashed(i)];
      (Fill ? places.stash[i] : home) = Fill ? home : places.stash[i];
    }
    return;
  }

  T* const home = places.matrix + bands.stash_begin + first;
  T* const stash = places.stash + first;
  T values[stash_items<T>];
#pragma unroll
  for (int i = 0; i < stash_items<T>; ++i) values[i] = (Fill ? home : stash)[i * stash_threads];
#pragma unroll
  for (int i = 0; i < stash_items<T>; ++i) (Fill ? stash : home)[i * stash_threads] = values[i];
}

/// The workspace must be aligned to 256 bytes.
template <class T>
void transpose_by_bands(const BandPlan& plan, T* matrix, std::byte* workspace,
                        assay::cuda::Stream stream) {
  const Places<T> places{matrix, reinterpret_cast<T*>(workspace + plan.stash_offset_bytes()),
                         reinterpret_cast<std::uint32_t*>(workspace)};
  const auto stash = [&](auto kernel) {
    const auto blocks =
        assay::ceil_div<std::int64_t>(plan.bands.stash_size(), stash_threads * stash_items<T>);
    stream.launch(kernel, {blocks, stash_threads}, plan.bands, places, plan.counter_count());
  };
  const auto steps = [&](auto kernel) {
    stream.launch(kernel,
                  {plan.tiles.count(), band_threads,
                   band_shared_bytes(plan.tiles.rows * plan.tiles.row_packs)},
                  plan.bands, plan.tiles, SmallDivisor(plan.tiles.row_packs),
                  SmallDivisor(plan.tiles.pitch), places);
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
