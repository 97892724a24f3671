// Code shared by the seven steps of Harris's "Optimizing Parallel Reduction in CUDA". Each launch
// writes one sum per block, and launches repeat until one sum is left. Like Harris's kernels, they
// sum 32-bit integers.
#pragma once

#include "parts.cuh"

namespace reduce {

inline constexpr int ladder_threads = 128;

/// The arguments of one launch. Values are unsigned, so that sums wrap around.
struct Pass {
  const unsigned* in;
  std::int64_t count;
  unsigned* out;

  __device__ unsigned at(std::int64_t i) const { return i < count ? in[i] : 0; }
  /// Loads one item per thread.
  __device__ unsigned one_item() const { return at(assay::cuda::thread_in_grid()); }
  /// Loads and adds two items per thread, as block number `block`.
  __device__ unsigned two_items(std::int64_t block) const {
    const std::int64_t i = 2 * block * blockDim.x + threadIdx.x;
    return at(i) + at(i + blockDim.x);
  }
};

/// Adds the upper half of `threads` sums to the lower, until `left` remain. It begins and ends with
/// a barrier.
__device__ __forceinline__ void halve(unsigned* sums, unsigned threads, unsigned left) {
  __syncthreads();
#pragma unroll
  for (unsigned half = threads / 2; half >= left; half /= 2) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    __syncthreads();
  }
}

/// The last six halvings use shuffles: since Volta, Harris's volatile shared memory is a data race.
__device__ __forceinline__ void finish_in_a_warp(Pass pass, unsigned own, unsigned threads) {
  __shared__ unsigned sums[ladder_threads];
  sums[threadIdx.x] = own;
  halve(sums, threads, 2 * warp_threads);
  if (threadIdx.x >= warp_threads) return;
  const unsigned total = warp_reduce(sums[threadIdx.x] + sums[threadIdx.x + warp_threads],
                                     [](unsigned a, unsigned b) { return a + b; });
  if (threadIdx.x == 0) pass.out[blockIdx.x] = total;
}

/// One of the seven steps. `Kernel` sums `Items` items per thread, unless `BlocksAProcessor` caps
/// the number of blocks per multiprocessor.
template <void (*Kernel)(Pass), int Items, int BlocksAProcessor = 0>
struct Rung {
  using Sum = Args<assay::Sum<std::int32_t>>;

  static std::int64_t blocks_for(std::int64_t count) {
    const std::int64_t blocks =
        std::max<std::int64_t>(1, assay::ceil_div<std::int64_t>(count, Items * ladder_threads));
    if (BlocksAProcessor == 0) return blocks;
    return std::min<std::int64_t>(
        blocks, BlocksAProcessor * assay::cuda::attribute(cudaDevAttrMultiProcessorCount));
  }

  static void supports(const Sum& args, Context& /*context*/) {
    if (args.result.size() != 1)
      assay::unsupported("got ", args.result.size(), " results, needs 1");
  }

  static std::pair<unsigned*, unsigned*> reserve(const Sum& args, Context& context) {
    const std::int64_t first = blocks_for(args.values.size());
    return {context.workspace.take<unsigned>(first).data(),
            context.workspace.take<unsigned>(blocks_for(first)).data()};
  }

  static void run(const Sum& args, Context& context) {
    auto [next, spare] = reserve(args, context);
    Pass pass{reinterpret_cast<const unsigned*>(args.values.data()), args.values.size(), nullptr};
    do {
      const std::int64_t blocks = blocks_for(pass.count);
      pass.out = blocks == 1 ? reinterpret_cast<unsigned*>(args.result.data()) : next;
      Stream(context.stream).launch(Kernel, {blocks, ladder_threads}, pass);
      pass = {next, blocks, nullptr};
      std::swap(next, spare);
    } while (pass.count > 1);
  }
};

}  // namespace reduce
