// QUDA's single-launch scheme: each group of threads writes a partial result and takes a ticket
// from an atomic counter. The holder of the last ticket combines the partial results. The counters
// are in the workspace, not in globals, so that two streams can reduce at once.
#pragma once

#include "parts.cuh"

#include <cuda/atomic>

namespace reduce {

template <class Partial>
struct Tickets {
  /// Each row has `row_groups` groups, and each group writes `each` partial results.
  Tickets(std::int64_t rows, int row_groups, int each, assay::Workspace& workspace)
      : groups(row_groups),
        counters(workspace.take<unsigned>(groups > 1 ? rows : 0)),
        partials(workspace.take<Partial>(counters.size() * groups * each).data()) {}

  /// Takes a ticket, and publishes this thread's earlier writes. The last ticket resets the counter
  /// for the next launch.
  __device__ bool take_is_last(std::int64_t row) const {
    cuda::atomic_ref<unsigned, cuda::thread_scope_device> counter(counters[row]);
    if (counter.fetch_add(1, cuda::memory_order_acq_rel) != groups - 1) return false;
    counter.store(0, cuda::memory_order_relaxed);
    return true;
  }

  int groups;
  Span<unsigned> counters;
  Partial* partials;
};

/// A prepare step that zeroes the `counters` of whatever the variant's `reserve` returns.
template <class Variant>
struct ZeroesItsCounters {
  template <class Op>
  static void prepare(const Args<Op>& args, Context& context) {
    Stream(context.stream).zero(Variant::reserve(args, context).counters);
  }
};

}  // namespace reduce
