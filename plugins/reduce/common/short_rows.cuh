// Reduces short rows of equal length in one launch, where segments.cuh would take two.
//
// Idea    Each result has a group of up to 256 lanes, which have all their loads in flight at once.
//         A block's results leave together, which matters when they cross the bus.
// Bytes   The input is read once, a number at a time. No workspace.
// Limits  Rows of at most one batch per thread of a block, and fewer than 2^31 numbers in all.
#pragma once

#include "parts.cuh"

#include <bit>

namespace reduce {

/// Returns the logarithm of the lanes per result. In a warp each has about four numbers, and in a
/// larger group a batch.
template <class T>
int group_bits(int n) {
  const int lanes = std::max(std::min(ceil_div(n, 4), warp_threads), ceil_div(n, batch_size<T>));
  return static_cast<int>(std::bit_width(static_cast<unsigned>(lanes - 1)));
}

template <class Op>
__global__ void __launch_bounds__(block_threads) reduce_short_rows(Args<Op> args, int bits) {
  using T = typename Op::Item;
  __shared__ T totals[block_threads];
  const int lanes = 1 << bits;
  const unsigned results = args.result.size();
  const unsigned first = blockIdx.x * (block_threads >> bits);
  const unsigned result = first + (threadIdx.x >> bits);
  const int components = args.components;
  const int length = result < results ? static_cast<int>(args.n) * components : 0;
  const unsigned row = components == 1 ? result : result / components;
  const T* const numbers = args.values.data() + row * length;

  const int own = threadIdx.x & (lanes - 1);
  const int stride = lanes * components;
  const int at = own * components + (result - row * components);
  T batch[batch_size<T>];
#pragma unroll
  for (int i = 0; i < batch_size<T>; ++i)
    batch[i] = at + i * stride < length ? numbers[at + i * stride] : Op::identity();
  T total = Op::identity();
#pragma unroll
  for (const T number : batch) total = Op{}(total, number);

  const int warp_bits = min(bits, 5);
#pragma unroll 1
  for (int distance = (1 << warp_bits) / 2; distance > 0; distance /= 2)
    total = Op{}(total, from_above(total, distance));
  if (own % warp_threads == 0) totals[threadIdx.x >> warp_bits] = total;
  __syncthreads();

  if (threadIdx.x >= block_threads >> bits || first + threadIdx.x >= results) return;
  const int warps = 1 << (bits - warp_bits);
  total = totals[threadIdx.x * warps];
#pragma unroll 1
  for (int warp = 1; warp < warps; ++warp) total = Op{}(total, totals[threadIdx.x * warps + warp]);
  args.result[first + threadIdx.x] = total;
}

}  // namespace reduce
