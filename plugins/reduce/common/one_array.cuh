// Reduces one array of scalars, where a few microseconds matter.
//
// Idea    As in long_rows.cuh, but an extra block only collects, so it is already waiting when the
//         partial results arrive. The other blocks read only whole aligned packs. That keeps their
//         code short, which matters because with cold caches instructions also come from memory.
// Bytes   The input is read once. Workspace: one mailbox per block.
#pragma once

#include "components.cuh"

namespace reduce {

/// Returns the number of reading blocks: one fewer than fills the GPU, and at most one per batch.
template <class Op>
int readers_of(const Args<Op>& args, int resident_blocks) {
  const int card = resident_blocks * assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
  return std::min(parts_of_a_row(args), card - 1);
}

template <class T>
struct CutArray {
  /// Splits the array into aligned packs, and a head and a tail that are each shorter than a pack.
  explicit CutArray(Span<const T> numbers) {
    constexpr int width = Pack<T>::size;
    const auto before = std::min<std::int64_t>(
        -reinterpret_cast<std::uintptr_t>(numbers.data()) % 16 / sizeof(T), numbers.size());
    packs = {reinterpret_cast<const Pack<T>*>(numbers.data() + before),
             (numbers.size() - before) / width};
    head = static_cast<int>(before);
    tail = static_cast<int>((numbers.size() - before) % width);
  }

  /// Reduces this thread's share of the packs, which are divided among `blocks` blocks.
  template <class Op>
  __device__ T combine_packs(int blocks) const {
    constexpr int batch = block_threads * batch_packs;
    T total = Op::identity();
#pragma unroll 1
    for (std::int64_t first = blockIdx.x * batch + threadIdx.x; first < packs.size();
         first += blocks * batch) {
      Pack<T> loaded[batch_packs];
#pragma unroll
      for (int k = 0; k < batch_packs; ++k) {
#pragma unroll
        for (T& item : loaded[k].items) item = Op::identity();
        if (first + k * block_threads < packs.size()) loaded[k] = packs[first + k * block_threads];
      }
#pragma unroll
      for (const Pack<T>& pack : loaded) {
#pragma unroll
        for (const T item : pack.items) total = Op{}(total, item);
      }
    }
    return total;
  }

  /// Combines element i of the head with element i of the tail.
  template <class Op>
  __device__ T combine_ends(int i) const {
    return Op{}(i < head ? reinterpret_cast<const T*>(packs.begin())[-1 - i] : Op::identity(),
                i < tail ? reinterpret_cast<const T*>(packs.end())[i] : Op::identity());
  }

  Span<const Pack<T>> packs;
  int head;
  int tail;
};

/// If the collecting block is the only one, it reads the array too.
template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_array(CutArray<typename Op::Item> array, Mailbox<typename Op::Item>* boxes,
                 typename Op::Item* result) {
  using T = typename Op::Item;
  const int readers = gridDim.x - 1;
  const bool collects = blockIdx.x == readers;
  T total = collects ? array.template combine_ends<Op>(threadIdx.x) : Op::identity();
  if (!collects || readers == 0)
    total = Op{}(array.template combine_packs<Op>(max(readers, 1)), total);
  if (collects) total = with_posted<Op>(total, Span(boxes, readers), 1, 0);

  total = block_reduce<block_threads>(total, Op{});
  if (threadIdx.x != 0) return;
  if (collects) {
    *result = total;
  } else {
    boxes[blockIdx.x].post(total, 1);
  }
}

}  // namespace reduce
