// QUDA's block-wide design. The kernel is in common/last_block.cuh.
#include "common/last_block.cuh"

namespace reduce {
namespace {

struct LastBlock : ZeroesItsCounters<LastBlock> {
  static constexpr assay::About about{
      .idea = "the last block to finish combines the partial results", .deterministic = true};
  static constexpr assay::Option options[] = {
      {"block_dims", 1, 1, 2, "1 for blocks of 256 threads, 2 for blocks of 64 x 4"}};

  template <class Op>
  static Tickets<typename Op::Item> reserve(const Args<Op>& args, Context& context) {
    return {args.rows, parts_of_a_row(args), args.components, context.workspace};
  }

  template <class Op>
  static void run(const Args<Op>& args, Context& context) {
    const auto tickets = reserve(args, context);
    const int height = context.option("block_dims") == 1 ? 1 : 4;
    Stream(context.stream)
        .launch(reduce_by_blocks<Op, Op>,
                {.blocks = args.rows * tickets.groups,
                 .threads = block_threads / height,
                 .threads_y = height},
                args, tickets);
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::LastBlock)
