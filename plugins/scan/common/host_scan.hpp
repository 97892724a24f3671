// A scan of some consecutive items, from left to right.
#pragma once

#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

namespace scan {

template <class Args>
void scan_in_order(const Args args, std::int64_t begin, std::int64_t end,
                   typename Args::Item running) {
  auto write = args.sink.writer();
  for (std::int64_t i = begin; i < end; ++i) {
    const auto next = typename Args::Op{}(running, args.source(i));
    write(i, args.exclusive ? running : next);
    running = next;
  }
}

}  // namespace scan
