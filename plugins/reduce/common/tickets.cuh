// The workspace of the variants that are built on <assay/cuda/reduce.cuh>: a Meeting for each row.
#pragma once

#include "parts.cuh"

#include <assay/cuda/reduce.cuh>

namespace reduce {

template <class Partial>
struct Tickets {
  /// Each row has `row_groups` groups, and each group writes `each` partial results.
  Tickets(std::int64_t rows, int row_groups, int each, assay::Workspace& workspace)
      : groups(row_groups),
        row_partials(groups * each),
        counters(workspace.take<unsigned>(groups > 1 ? rows : 0)),
        partials(workspace.take<Partial>(counters.size() * row_partials).data()) {}

  /// A row with one group has no counter, and needs none.
  __device__ Meeting<Partial> meeting(const Reader& reader) const {
    return {counters.data() + reader.row, partials + reader.row * row_partials, reader.part,
            reader.threads / block_threads};
  }

  int groups;
  int row_partials;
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
