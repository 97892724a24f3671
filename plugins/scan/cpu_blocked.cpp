// Threads take blocks round-robin, and read each twice while it is in cache.
//
// Idea    A thread reduces its block, takes the carry from the previous block, passes on the new
//         carry, and only then scans. Blocks have a fixed size, so any number of threads gives the
//         same bits.
// Bytes   2n from memory. No workspace.
#include "common/host_scan.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace {

constexpr std::int64_t block_bytes = 128 << 10;

/// Floats and maps are reduced as several contiguous runs at once, which preserves their order and
/// hides latency.
template <class Args>
typename Args::Item total_of_block(const Args& args, std::int64_t begin, std::int64_t size) {
  const typename Args::Op op;
  // The compiler vectorises integer loops.
  if constexpr (std::is_integral_v<typename Args::Item>) {
    auto total = op.identity();
    for (std::int64_t i = begin; i < begin + size; ++i) total = op(total, args.source(i));
    return total;
  }
  constexpr int runs = 4;
  typename Args::Item totals[runs];
  std::fill_n(totals, runs, op.identity());
  for (std::int64_t i = 0; i < size / runs; ++i) {
    for (int run = 0; run < runs; ++run)
      totals[run] = op(totals[run], args.source(begin + run * (size / runs) + i));
  }
  for (std::int64_t i = size / runs * runs; i < size; ++i)
    totals[runs - 1] = op(totals[runs - 1], args.source(begin + i));
  return op(op(totals[0], totals[1]), op(totals[2], totals[3]));
}

struct CpuBlocked {
  static constexpr assay::About about{.idea = "threads reduce and then scan cache-sized blocks",
                                      .deterministic = true,
                                      .extensions = assay::Scan::segments};

  template <class Args>
  static void run(const Args& args, assay::Context& /*context*/) {
    using Item = typename Args::Item;
    constexpr std::int64_t size = block_bytes / sizeof(Item);
    const std::int64_t blocks = assay::ceil_div(args.n, size);
    Item running = args.initial;
    // This avoids OpenMP's `ordered`, which GCC's runtime releases only when the iteration ends.
    std::atomic<std::int64_t> turn = 0;
#pragma omp parallel for schedule(static, 1) if (blocks > 8)
    for (std::int64_t block = 0; block < blocks; ++block) {
      const std::int64_t begin = block * size;
      const std::int64_t end = std::min(begin + size, args.n);
      // Only the block's last row goes on to the next block.
      const std::int64_t head = args.begin(scan::row_of(args, end - 1));
      const std::int64_t from = std::clamp(head, begin, end);
      const Item total =
          end < args.n ? total_of_block(args, from, end - from) : Args::Op::identity();
      while (turn.load(std::memory_order_acquire) != block) std::this_thread::yield();
      const Item carry = std::exchange(
          running, typename Args::Op{}(head >= begin ? args.initial : running, total));
      turn.store(block + 1, std::memory_order_release);
      scan::scan_rows(args, begin, end, carry);
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, CpuBlocked)
