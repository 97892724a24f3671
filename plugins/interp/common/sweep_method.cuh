// The steps of a variant that sorts the points as spread's tensor_sweep does.
#pragma once

#include "../../spread/tensor/plan.cuh"
#include "point_sum.hpp"
#include "reading.cuh"

namespace spread::tensor {

/// `Job<T>` is a Reading<T> that chooses its kernel.
template <template <class> class Job>
struct SweepMethod {
  static constexpr assay::Option options[4] = {windows_option, run_option, cached_option,
                                               chunk_option};

  template <class T>
  static void supports(const InterpArgs<T>& args, Context& context) {
    Layout<T, Job<T>>(args.spread, context, false).require_supported(args.spread);
  }

  template <class T>
  static Plan<T, Job<T>> reserve(const InterpArgs<T>& args, Context& context) {
    return {args.spread, context, false};
  }

  template <class T>
  static void prepare(const InterpArgs<T>& args, Context& context) {
    reserve(args, context).sort(args.spread, Stream(context.stream));
  }

  template <class T>
  static void run(const InterpArgs<T>& args, Context& context) {
    const Stream stream(context.stream);
    const auto plan = reserve(args, context);
    for_each_group(args.spread.vectors, plan.layout.group, [&](int first, int vectors) {
      for (const SortedPoints<T>& chunk : plan.chunks) {
        const auto launch = [&](const T* edges, const Index* places, Seal seal, Complex<T>* out) {
          const Job<T> job{{edges, places, seal, out, args.values_of(first), extent_of(args.spread),
                            chunk.count(), plan.layout.run_points}};
          plan.layout.launch(job, args.spread, stream, vectors);
        };
        chunk.scatter(args.spread, args.result_of(first), plan.scratch, stream, launch);
      }
    });
  }
};

}  // namespace spread::tensor
