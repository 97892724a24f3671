// Exchanges the mirrored tiles of a square whose rows start anywhere.
//
// Idea    A line of a tile shares the sectors at its ends with its neighbours, so larger tiles
//         waste less. In shared memory each element has the same place in its word as in the
//         matrix, so whole aligned words go in. They come out gathered from the mirrored tile.
// Bytes   2 n^2 sizeof(T), and the words that two tiles share. No workspace.
#pragma once

#include "shared_memory.cuh"
#include "tile_pairs.cuh"
#include "words.cuh"

#include <assay/cuda/warp.cuh>

#include <bit>
#include <tuple>

namespace transpose {

/// `Blocks` share a multiprocessor of 2,048 threads.
template <int WordBytes, int Side, int Threads, int Blocks>
struct ExchangeShape {
  static constexpr int word_bytes = WordBytes;
  static constexpr int side = Side;
  static constexpr int threads = Threads;
  static constexpr int blocks = Blocks;
};

/// These were tuned on Hopper cards, for elements of 1, 2, 4, 8 and 16 bytes.
template <class T>
using UsualShape =
    std::tuple_element_t<std::countr_zero(sizeof(T)),
                         std::tuple<ExchangeShape<4, 125, 512, 3>, ExchangeShape<4, 63, 256, 6>,
                                    ExchangeShape<8, 96, 512, 3>, ExchangeShape<8, 64, 1024, 2>,
                                    ExchangeShape<16, 32, 512, 4>>>;

template <class T, class S>
struct StagedPair {
  using W = Word<T, S::word_bytes>;
  static constexpr int line_words = (S::side + 2 * W::count - 2) / W::count;

  /// Lines this far apart are aligned as in the matrix, share no word, and spread over the banks.
  static int pitch_for(std::int64_t n) {
    const int pitch =
        S::side + W::count - 1 + static_cast<int>((n + 1 + S::side * (W::count - 1)) % W::count);
    return pitch % (2 * W::count) == 0 ? pitch + W::count : pitch;
  }

  /// A word that reaches past its line is gathered from lines outside the tile, which need room.
  static std::size_t bytes(int pitch) { return ((1 + 2 * line_words) * pitch + 2) * sizeof(W); }
  static bool fits(std::int64_t n) {
    return bytes(pitch_for(n)) <= static_cast<std::size_t>(block_capacity());
  }

  __device__ static T* tile(int which, int pitch, const T* corner) {
    return assay::cuda::dynamic_shared<T>() + (1 + which * line_words) * W::count * pitch +
           lead_of<W::count>(corner);
  }
};

template <class T, class S>
__global__ void __launch_bounds__(S::threads, S::blocks* assay::cuda::resident_threads / 2048)
    exchange_unaligned_tiles(T* matrix, std::int64_t n, TilePairs pairs, int pitch) {
  using Staged = StagedPair<T, S>;
  using W = typename Staged::W;
  const TilePair pair = pairs.at(blockIdx.x);
  const std::int64_t first[2] = {std::int64_t{pair.row} * S::side,
                                 std::int64_t{pair.column} * S::side};
  if (pair.column > pair.row || first[0] >= n) return;
  T* corner[2];
  T* staged[2];
  int extent[2];
#pragma unroll
  for (int k = 0; k < 2; ++k) {
    corner[k] = matrix + first[k] * n + first[1 - k];
    staged[k] = Staged::tile(k, pitch, corner[k]);
    extent[k] = static_cast<int>(min(n - first[k], std::int64_t{S::side}));
  }

  // Calls `visit(k, line, along, at)` for this thread's words, which start at `along` in their
  // lines.
  const auto each_word = [&](auto visit) {
    constexpr int pass_lines = S::threads / Staged::line_words;
    if (threadIdx.x >= pass_lines * Staged::line_words) return;
    const int word = threadIdx.x % Staged::line_words;
#pragma unroll 2
    for (int line = threadIdx.x / Staged::line_words; line < S::side; line += pass_lines) {
#pragma unroll
      for (int k = 0; k < 2; ++k) {
        T* const start =
            corner[k] + std::uint64_t{static_cast<unsigned>(n)} * static_cast<unsigned>(line);
        const int along = word * W::count - lead_of<W::count>(start);
        if (line < extent[k] && along < extent[1 - k]) visit(k, line, along, start + along);
      }
    }
  };

  // At the two ends of the matrix, a word could reach outside it.
  const bool at_an_end = first[0] == 0 || (first[0] + S::side >= n && first[1] + 2 * S::side >= n);
  if (W::count == 1 || !at_an_end) {
    each_word([&](int k, int line, int along, const T* at) {
      start_copy(reinterpret_cast<W*>(staged[k] + line * pitch + along),
                 reinterpret_cast<const W*>(at));
    });
  } else {
#pragma unroll 4
    for (int i = threadIdx.x; i < extent[0] * S::side; i += S::threads) {
      const int y = i / S::side;
      const int x = i % S::side;
      if (x >= extent[1]) continue;
      staged[0][y * pitch + x] = corner[0][y * n + x];
      staged[1][x * pitch + y] = corner[1][x * n + y];
    }
  }
  finish_copies();

  each_word([&](int k, int line, int along, T* at) {
    W word;
#pragma unroll
    for (int i = 0; i < W::count; ++i) word.values[i] = staged[1 - k][(along + i) * pitch + line];
    if (along >= 0 && along + W::count <= extent[1 - k]) {
      *reinterpret_cast<W*>(at) = word;
    } else {
#pragma unroll
      for (int i = 0; i < W::count; ++i) {
        if (along + i >= 0 && along + i < extent[1 - k]) at[i] = word.values[i];
      }
    }
  });
}

template <class T, class S>
void exchange_unaligned(T* matrix, std::int64_t n, assay::cuda::Stream stream) {
  const TilePairs pairs(n, S::side);
  const int pitch = StagedPair<T, S>::pitch_for(n);
  stream.launch(exchange_unaligned_tiles<T, S>,
                {pairs.blocks(), S::threads, StagedPair<T, S>::bytes(pitch)}, matrix, n, pairs,
                pitch);
}

}  // namespace transpose
