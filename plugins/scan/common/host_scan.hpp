// Scans a range of items from left to right.
#pragma once

#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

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

}  // namespace scan
