// Reduces a few ragged rows in one launch, where segments.cuh would take two or three.
//
// Idea    Each row has a block. The array is also cut into stretches of equal length, each with a
//         helper block. A helper whose stretch lies wholly inside one row reduces it and posts the
//         total, as in long_rows.cuh; any other leaves at once. So no block reads more than two
//         stretches, however uneven the rows are.
// Bytes   The input is read once. Workspace: one mailbox per stretch and component.
// Limits  At most 2^15 rows, and fewer than 2^31 numbers.
#pragma once

#include "components.cuh"

#include <bit>

namespace reduce {

inline constexpr int max_few_rows = 1 << 15;

/// About this many of the kernel's threads run at once on an H100.
inline constexpr int wave_threads = 180'000;

/// Returns the threads per block. Small blocks let more rows run at once, but are slow on a row
/// that holds most of a large array: that takes a time in proportion to sqrt(bytes) / threads.
template <class Op>
int row_threads(const Args<Op>& args) {
  const double for_one_row = std::sqrt(static_cast<double>(args.values.bytes())) / 32;
  const double threads = std::max(for_one_row, 1.0 * wave_threads / static_cast<double>(args.rows));
  return std::bit_floor(
      static_cast<unsigned>(std::clamp<double>(threads, warp_threads, block_threads)));
}

/// Returns the number of elements in a stretch. A long row's threads visit their helpers' mailboxes
/// in turn, so their number is limited.
template <class Op>
int stretch_of(const Args<Op>& args) {
  const int threads = row_threads(args);
  const int least = 2 * threads * batch_size<typename Op::Item> / args.components;
  return least * static_cast<int>(args.elements() / least / (threads * threads / 8) + 1);
}

/// Finds an element's row, five bits at a time. Whole warps call it. It follows the aligned groups
/// of Reader::numbers_of, so whatever the offsets hold, a row waits only for helpers that find it.
template <class Op>
__device__ int row_holding(const Args<Op>& args, std::int64_t element) {
  int row = 0;
#pragma unroll 1
  for (int shift = 10; shift >= 0; shift -= 5) {
    const int tried = row + (lane() << shift);
    const unsigned begun = __ballot_sync(
        whole_warp, lane() > 0 && tried < args.rows && args.offsets[tried] <= element);
    int digit = 0;
    for (int bit = warp_threads / 2; bit > 0; bit /= 2) digit += (begun >> (digit + bit) & 1) * bit;
    row += digit << shift;
  }
  return row;
}

/// The helpers come first in the grid, and then the rows.
template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_few_rows(Args<Op> args, int stretch, Mailbox<typename Op::Item>* boxes) {
  using T = typename Op::Item;
  const int block = blockIdx.x;
  const int helpers = gridDim.x - static_cast<int>(args.rows);
  const bool helps = block < helpers;
  Reader reader(1, args.components);
  reader.threads = blockDim.x;
  reader.row = helps ? row_holding(args, block * stretch) : block - helpers;

  // The row has the numbers from `begin` to `end`, and the whole stretches from `first` to `last`.
  const Span<const T> numbers = reader.numbers_of(args);
  const int step = stretch * args.components;
  const auto begin = static_cast<int>(numbers.data() - args.values.data());
  const int end = begin + static_cast<int>(numbers.size());
  const int first = ceil_div(begin, step);
  const int last = end / step;
  if (helps && (block < first || block >= last)) return;

  T own = Op::identity();
  const int pieces = !helps && first < last ? 2 : 1;
#pragma unroll 1
  for (int piece = 0; piece < pieces; ++piece) {
    const int from = helps ? block * step : piece == 0 ? begin : last * step;
    const int to = helps ? from + step : piece + 1 < pieces ? first * step : end;
    reader.read<Op>({args.values.data() + from, to - from}, args.components,
                    [&](const auto& batch) {
#pragma unroll
                      for (const T number : batch) own = Op{}(own, number);
                    });
  }

  const int components = args.components;
  if (!helps && first < last)
    own = with_posted<Op>(own, Span(boxes + first * components, (last - first) * components),
                          components, reader.component);
  own = reduce_components<Op>(own, components);
  if (threadIdx.x >= components) return;
  if (helps) {
    boxes[block * components + threadIdx.x].post(own, 1);
  } else {
    args.result[reader.row * components + threadIdx.x] = own;
  }
}

}  // namespace reduce
