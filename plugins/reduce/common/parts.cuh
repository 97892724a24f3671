// Divides each row among a fixed number of blocks, and reads a thread's part of it.
#pragma once

#include <assay/cuda/block.cuh>
#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

namespace reduce {

using namespace assay::cuda;
using assay::ceil_div;
using assay::Context;
using assay::Span;

template <class Op>
using Args = assay::Reduce::Args<Op>;

inline constexpr int block_threads = 256;
inline constexpr int batch_packs = 4;  // The loads that a thread has in flight.

template <class T>
inline constexpr int batch_size = batch_packs* Pack<T>::size;

/// Returns the number of blocks per row: enough to fill the GPU, provided that each has a batch to
/// read.
template <class Op>
int parts_of_a_row(const Args<Op>& args, int resident_blocks = 8) {
  const std::int64_t card =
      resident_blocks * assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
  const std::int64_t rows = std::max<std::int64_t>(args.rows, 1);
  // Several waves of blocks even out the load when the rows do not divide into one wave.
  const std::int64_t wanted = rows == 1 ? card : ceil_div(4 * card, rows);
  const std::int64_t batches = ceil_div<std::int64_t>(
      args.n * args.components, block_threads * batch_size<typename Op::Item>);
  return static_cast<int>(std::clamp<std::int64_t>(rows == 1 ? batches : batches / 4, 1, wanted));
}

/// A thread's position among those that read one row. Each thread reads only one component.
struct Reader {
  __device__ Reader(int parts, int components)
      : row(blockIdx.x / parts),
        part(blockIdx.x % parts),
        in_block(threadIdx.y * blockDim.x + threadIdx.x),
        thread(part * block_threads + in_block),
        threads(parts * block_threads),
        component(thread % components) {}

  /// Returns the row's numbers. Whole warps call it. Whatever the offsets hold, rows lie inside the
  /// array and do not overlap, so the work is bounded: lane k confines the row to the span of its
  /// aligned group of 2^k rows, and any two rows are in adjacent groups for some k.
  template <class Op>
  __device__ Span<const typename Op::Item> numbers_of(const Args<Op>& args) const {
    if (!args.ragged) return args.row(row);
    const std::int64_t group = row >> lane();
    std::int64_t first = max(args.offsets[group << lane()], std::int64_t{0});
    std::int64_t end = min(args.offsets[min((group + 1) << lane(), args.rows)], args.elements());
#pragma unroll 1
    for (int distance = 1; distance < warp_threads; distance *= 2) {
      first = max(first, __shfl_xor_sync(whole_warp, first, distance));
      end = min(end, __shfl_xor_sync(whole_warp, end, distance));
    }
    if (end <= first) return {args.values.data(), 0};
    return {args.values.data() + first * args.components, (end - first) * args.components};
  }

  /// Calls `take` with arrays of this thread's numbers, padded with the identity.
  template <class Op, class Take>
  __device__ void read(const Args<Op>& args, Take take) const {
    read<Op>(numbers_of(args), args.components, take);
  }

  template <class Op, class Take>
  __device__ void read(Span<const typename Op::Item> numbers, int components, Take take) const {
    using T = typename Op::Item;
    constexpr int width = Pack<T>::size;
    T batch[batch_size<T>];

    if (components > 1) {
      const int stride = threads - threads % components;
      for (std::int64_t first = thread; thread < stride && first < numbers.size();
           first += stride * batch_size<T>) {
        // Loads under a condition would each wait for the last, so those past the end repeat it.
        const int last = min(numbers.size() - 1 - first, std::int64_t{stride} * batch_size<T>);
        const T* const from = numbers.data() + first;
#pragma unroll
        for (int i = 0; i < batch_size<T>; ++i) batch[i] = from[min(i * stride, last)];
#pragma unroll
        for (int i = 0; i < batch_size<T>; ++i) {
          if (i * stride > last) batch[i] = Op::identity();
        }
        take(batch);
      }
      return;
    }

    // Packs are aligned in memory, so the first and the last may reach outside the row.
    const int lead = reinterpret_cast<std::uintptr_t>(numbers.data()) % 16 / sizeof(T);
    const int stride = threads * width;
    for (std::int64_t first = thread * width - lead; first < numbers.size();
         first += stride * batch_packs) {
      const bool inside =
          first >= 0 && first + (batch_packs - 1) * stride + width <= numbers.size();
      if (inside) {
#pragma unroll
        for (int k = 0; k < batch_packs; ++k) {
          const auto pack = *reinterpret_cast<const Pack<T>*>(&numbers[first + k * stride]);
#pragma unroll
          for (int i = 0; i < width; ++i) batch[k * width + i] = pack.items[i];
        }
      } else {
#pragma unroll
        for (int i = 0; i < batch_size<T>; ++i) {
          const std::int64_t at = first + i / width * stride + i % width;
          batch[i] = at >= 0 && at < numbers.size() ? numbers[at] : Op::identity();
        }
      }
      take(batch);
    }
  }

  /// Converts this thread's numbers to `Wide::Item`, and reduces them with `Wide`.
  template <class Wide, class Op>
  __device__ typename Wide::Item combined(const Args<Op>& args) const {
    using Item = typename Wide::Item;
    Item total = Wide::identity();
    read(args, [&](const auto& batch) {
#pragma unroll
      for (const auto number : batch) total = Wide{}(total, Item{number});
    });
    return total;
  }

  std::int64_t row;
  int part;
  int in_block;
  int thread;
  int threads;
  int component;
};

}  // namespace reduce
