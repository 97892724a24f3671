// Moves values from the caller's order into a few hundred buckets, with whole-sector accesses.
//
// Gathering directly from the caller's order costs one DRAM access per value. Gathering from a
// bucket does not, because it fits in L2 and its points are processed at about the same time. A
// block groups a tile of values by bucket in shared memory, and writes each group contiguously.
#pragma once

#include "../common/stencil.hpp"

#include <assay/cuda/launch.cuh>

#include <cub/block/block_scan.cuh>

namespace spread::tensor {

inline constexpr int max_buckets = 256;
inline constexpr int partition_threads = 512;

template <class T>
inline constexpr int tile_values = (64 << 10) / sizeof(Complex<T>);

/// The maximum shared memory per block, which holds three edges per point and the tables.
inline constexpr std::size_t partition_shared_bytes = (96 + 9) << 10;

/// The plan of a partition.
struct Partition {
  /// Buckets are equal ranges of keys.
  __device__ int bucket_of(Index key) const {
    return static_cast<int>(key * buckets_per_key >> 32);
  }

  std::uint64_t buckets_per_key;  ///< This is scaled by 2^32.
  int count;
  std::uint16_t* ranks;  ///< Each value's rank in its tile, after grouping.
  std::uint8_t* owners;  ///< The bucket of each rank, padded to whole tiles.
  Index* shifts;         ///< Per tile and bucket, the offset from a rank to its output position.
  Index* totals;         ///< The bucket sizes, then the slots allocated in each. All start at zero.
};

/// Calls `body(item, i)` for the thread's items i of this block's tile, which are below `count`.
template <int Tile, class Body>
__device__ void for_tile(int count, Body body) {
  const int left = count - blockIdx.x * Tile;
  const auto loop = [&](auto whole) {
#pragma unroll
    for (int item = 0; item < Tile / partition_threads; ++item) {
      const int place = item * partition_threads + threadIdx.x;
      if (decltype(whole)::value || place < left) body(item, blockIdx.x * Tile + place);
    }
  };
  left >= Tile ? loop(std::true_type{}) : loop(std::false_type{});
}

/// Writes `key_of(i)` for every i, and adds up the buckets' sizes.
template <int Tile, class KeyOf>
__global__ void __launch_bounds__(partition_threads)
    count_keys(KeyOf key_of, Partition partition, Index* __restrict__ keys) {
  __shared__ Index sizes[max_buckets];
  if (threadIdx.x < max_buckets) sizes[threadIdx.x] = 0;
  __syncthreads();
  Index mine[Tile / partition_threads];
  for_tile<Tile>(partition.count, [&](int item, int i) { mine[item] = key_of(i); });
  for_tile<Tile>(partition.count, [&](int item, int i) {
    keys[i] = mine[item];
    atomicAdd(&sizes[partition.bucket_of(mine[item])], 1);
  });
  __syncthreads();
  if (threadIdx.x < max_buckets) atomicAdd(&partition.totals[threadIdx.x], sizes[threadIdx.x]);
}

/// Fills in the plan, and writes where it will put each value.
template <int Tile>
__global__ void __launch_bounds__(partition_threads)
    plan_partition(const Index* __restrict__ keys, Partition partition,
                   Index* __restrict__ positions) {
  using Scan = cub::BlockScan<std::uint64_t, partition_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage scan_storage;
  __shared__ Index sizes[max_buckets];
  __shared__ Index starts[max_buckets];
  __shared__ Index shifts[max_buckets];
  __shared__ std::uint8_t owners[Tile];
  const int own = threadIdx.x;
  if (own < max_buckets) sizes[own] = 0;
  __syncthreads();

  Index mine[Tile / partition_threads];
  for_tile<Tile>(partition.count, [&](int item, int i) { mine[item] = keys[i]; });
  for_tile<Tile>(partition.count, [&](int item, int /*i*/) {
    const int bucket = partition.bucket_of(mine[item]);
    mine[item] = atomicAdd(&sizes[bucket], 1) * max_buckets + bucket;
  });
  __syncthreads();

  // One scan gives the buckets' starts in the output and in the tile.
  std::uint64_t both =
      own < max_buckets ? std::uint64_t{partition.totals[own]} << 32 | sizes[own] : 0;
  Scan(scan_storage).ExclusiveSum(both, both);
  if (own < max_buckets) {
    starts[own] = static_cast<Index>(both);
    shifts[own] = static_cast<Index>(both >> 32) - starts[own] +
                  atomicAdd(&partition.totals[max_buckets + own], sizes[own]);
    partition.shifts[blockIdx.x * max_buckets + own] = shifts[own];
  }
  __syncthreads();

  for_tile<Tile>(partition.count, [&](int item, int i) {
    const int bucket = mine[item] % max_buckets;
    const Index rank = starts[bucket] + mine[item] / max_buckets;
    partition.ranks[i] = static_cast<std::uint16_t>(rank);
    positions[i] = rank + shifts[bucket];
    owners[rank] = static_cast<std::uint8_t>(bucket);
  });
  __syncthreads();
  for_tile<Tile>(partition.count, [&](int, int i) { partition.owners[i] = owners[i % Tile]; });
}

/// Loads the plan of this block's tile.
template <int Tile>
__device__ void load_tables(const Partition& partition, Index* shifts, std::uint8_t* owners) {
  if (threadIdx.x < max_buckets) {
    shifts[threadIdx.x] = partition.shifts[blockIdx.x * max_buckets + threadIdx.x];
  }
  for (int i = threadIdx.x; i < Tile / 16; i += partition_threads) {
    reinterpret_cast<int4*>(owners)[i] =
        __ldcs(reinterpret_cast<const int4*>(partition.owners + blockIdx.x * Tile) + i);
  }
}

/// Puts the `Words` words `word_of(i, 0)`, ... of each value at its position in `out`. A
/// plan that was never filled in, or was overwritten, causes no access outside the arrays.
template <int Tile, int Words, class Word, class WordOf>
__global__ void __launch_bounds__(partition_threads)
    apply_partition(WordOf word_of, Partition partition, Word* __restrict__ out) {
  __shared__ Index shifts[max_buckets];
  __shared__ alignas(16) std::uint8_t owners[Tile];
  Word* grouped = assay::cuda::dynamic_shared<Word>();
  load_tables<Tile>(partition, shifts, owners);
  for_tile<Tile>(partition.count, [&](int, int i) {
    const int rank = __ldg(partition.ranks + i) % Tile;
#pragma unroll
    for (int word = 0; word < Words; ++word) grouped[rank * Words + word] = word_of(i, word);
  });
  __syncthreads();
  const unsigned words = min(partition.count - blockIdx.x * Tile, Tile) * Words;
#pragma unroll 8
  for (unsigned i = threadIdx.x; i < words; i += partition_threads) {
    out[min(i + shifts[owners[i / Words]] * Words, partition.count * Words - 1)] = grouped[i];
  }
}

/// Brings each value from its position in `in` back to the caller's order. It is as safe.
template <int Tile, class Word>
__global__ void __launch_bounds__(partition_threads)
    undo_partition(Partition partition, const Word* __restrict__ in, Word* __restrict__ out) {
  __shared__ Index shifts[max_buckets];
  __shared__ alignas(16) std::uint8_t owners[Tile];
  Word* grouped = assay::cuda::dynamic_shared<Word>();
  load_tables<Tile>(partition, shifts, owners);
  __syncthreads();
  const unsigned words = min(partition.count - blockIdx.x * Tile, Tile);
#pragma unroll 8
  for (unsigned i = threadIdx.x; i < words; i += partition_threads) {
    grouped[i] = __ldcs(in + min(i + shifts[owners[i]], partition.count - 1));
  }
  __syncthreads();
  for_tile<Tile>(partition.count, [&](int, int i) {
    out[i] = grouped[min(unsigned{__ldg(partition.ranks + i)}, words - 1)];
  });
}

}  // namespace spread::tensor
