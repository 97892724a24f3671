// QUDA's row form: several independent sums are reduced together, as one vector.
//
// Idea    A thread reads whole elements and keeps one total per component. One block reduction, one
//         partial result and one ticket (common/tickets.cuh) then serve them all.
// Bytes   The input is read once, one number at a time. Workspace: one vector per block.
// Limits  The vector always has four numbers, so a single component pays for three unused ones.
#include "common/block.cuh"
#include "common/tickets.cuh"

namespace reduce {
namespace {

constexpr int most = assay::Reduce::max_components;

template <class Op>
struct ByComponent {
  struct Item {
    typename Op::Item numbers[most];
  };

  __device__ static Item identity() {
    return {Op::identity(), Op::identity(), Op::identity(), Op::identity()};
  }
  __device__ Item operator()(Item a, const Item& b) const {
#pragma unroll
    for (int c = 0; c < most; ++c) a.numbers[c] = Op{}(a.numbers[c], b.numbers[c]);
    return a;
  }
};

template <class Op>
using Vector = typename ByComponent<Op>::Item;

template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_vectors(Args<Op> args, Tickets<Vector<Op>> tickets) {
  const ByComponent<Op> op;
  const Reader reader(tickets.groups, 1);
  const auto numbers = reader.numbers_of(args);
  Vector<Op> total = op.identity();
#pragma unroll 4
  for (std::int64_t i = reader.thread * args.components; i < numbers.size();
       i += reader.threads * args.components) {
#pragma unroll
    for (int c = 0; c < most; ++c) {
      total.numbers[c] =
          Op{}(total.numbers[c], c < args.components ? numbers[i + c] : Op::identity());
    }
  }
  total = block_reduce(total, op);

  if (tickets.groups > 1) {
    Vector<Op>* const partials = tickets.partials + reader.row * tickets.groups;
    if (threadIdx.x == 0) partials[reader.part] = total;
    if (!__syncthreads_or(threadIdx.x == 0 && tickets.take_is_last(reader.row))) return;
    total = op.identity();
    for (int part = threadIdx.x; part < tickets.groups; part += block_threads)
      total = op(total, partials[part]);
    total = block_reduce(total, op);
  }
#pragma unroll
  for (int c = 0; c < most; ++c) {
    if (threadIdx.x == 0 && c < args.components)
      args.result[reader.row * args.components + c] = total.numbers[c];
  }
}

struct RowVector : ZeroesItsCounters<RowVector> {
  static constexpr assay::About about{.idea = "reduces all components together, as one vector",
                                      .deterministic = true};

  template <class Op>
  static Tickets<Vector<Op>> reserve(const Args<Op>& args, Context& context) {
    return {args.rows, parts_of_a_row(args), 1, context.workspace};
  }

  template <class Op>
  static void run(const Args<Op>& args, Context& context) {
    const auto tickets = reserve(args, context);
    Stream(context.stream)
        .launch(reduce_vectors<Op>, {args.rows * tickets.groups, block_threads}, args, tickets);
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::RowVector)
