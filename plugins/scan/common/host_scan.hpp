// Scans a range of items from left to right.
#pragma once

#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

#include <algorithm>
#include <utility>

namespace scan {

/// This is not inlined: in the plugin's dispatch, GCC 12 makes the float loops several times
/// slower.
template <class Args>
[[gnu::noinline]] void scan_in_order(const Args args, std::int64_t begin, std::int64_t end,
                                     typename Args::Item running) {
  const typename Args::Op op;
  auto write = args.sink.writer();
  if (args.exclusive) {
    for (std::int64_t i = begin; i < end; ++i)
      write(i, std::exchange(running, op(running, args.source(i))));
  } else {
    for (std::int64_t i = begin; i < end; ++i) write(i, running = op(running, args.source(i)));
  }
}

/// Returns the row that holds an item.
template <class Args>
std::int64_t row_of(const Args& args, std::int64_t item) {
  if (!args.ragged) return item / (args.n / args.rows);
  return std::upper_bound(args.offsets + 1, args.offsets + args.rows, item) - args.offsets - 1;
}

/// Scans a range that may cross rows. `carry` precedes its first item, unless that starts a row.
template <class Args>
void scan_rows(const Args& args, std::int64_t begin, std::int64_t end, typename Args::Item carry) {
  if (begin == end) return;
  std::int64_t row = row_of(args, begin);
  if (args.begin(row) == begin) carry = args.initial;
  const std::int64_t length = args.n / args.rows;
  for (; begin < end && row < args.rows; ++row, carry = args.initial) {
    const std::int64_t stop =
        std::clamp(args.ragged ? args.offsets[row + 1] : (row + 1) * length, begin, end);
    scan_in_order(args, std::exchange(begin, stop), stop, carry);
  }
}

}  // namespace scan
