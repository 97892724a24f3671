// The last_block kernel with accumulators of over twice the precision: double-double for f64, and
// f64 for f32.
#include "common/last_block.cuh"

#include <concepts>

namespace reduce {
namespace {

template <class T>
using Wide = assay::Sum<std::conditional_t<sizeof(T) == 4, double, assay::DoubleDouble>>;

struct InDoubleDouble : ZeroesItsCounters<InDoubleDouble> {
  static constexpr assay::About about{.idea = "sums in twice the precision, and rounds once",
                                      .deterministic = true,
                                      .accuracy = "extended"};

  template <std::floating_point T>
  static Tickets<typename Wide<T>::Item> reserve(const Args<assay::Sum<T>>& args,
                                                 Context& context) {
    return {args.rows, parts_of_a_row(args), args.components, context.workspace};
  }

  template <std::floating_point T>
  static void run(const Args<assay::Sum<T>>& args, Context& context) {
    const auto tickets = reserve(args, context);
    Stream(context.stream)
        .launch(reduce_by_blocks<Wide<T>, assay::Sum<T>>,
                {args.rows * tickets.groups, block_threads}, args, tickets);
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::InDoubleDouble)
