// The simplest design: one launch writes a partial result per block, and a second reduces those.
#include "common/parts.cuh"

namespace reduce {
namespace {

/// Writes one element per block.
template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_parts(Args<Op> args, int parts, typename Op::Item* totals) {
  const Reader reader(parts, args.components);
  const auto own = reader.combined<Op>(args);
  for (int c = 0; c < args.components; ++c) {
    const auto total =
        block_reduce<block_threads>(c == reader.component ? own : Op::identity(), Op{});
    if (threadIdx.x == 0) totals[std::int64_t{blockIdx.x} * args.components + c] = total;
  }
}

struct TwoPass {
  static constexpr assay::About about{
      .idea = "one partial result per block, reduced by a second launch", .deterministic = true};

  template <class Op>
  static Span<typename Op::Item> reserve(const Args<Op>& args, Context& context) {
    const int parts = parts_of_a_row(args);
    return context.workspace.take<typename Op::Item>(parts > 1 ? args.result.size() * parts : 0);
  }

  template <class Op>
  static void run(Args<Op> args, Context& context) {
    const Stream stream(context.stream);
    const int parts = parts_of_a_row(args);
    const auto partials = reserve(args, context);
    if (parts > 1) {
      stream.launch(reduce_parts<Op>, {args.rows * parts, block_threads}, args, parts,
                    partials.data());
      args.values = {partials.data(), partials.size()};
      args.n = parts;
      args.ragged = false;
    }
    stream.launch(reduce_parts<Op>, {args.rows, block_threads}, args, 1, args.result.data());
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::TwoPass)
