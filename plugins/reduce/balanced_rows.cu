// Every block gets equal work, whatever the row lengths. In common/,
// one_array.cuh handles a single row of scalars, long_rows.cuh long rows, and segments.cuh short or
// ragged rows.
#include "common/long_rows.cuh"
#include "common/one_array.cuh"
#include "common/segments.cuh"

namespace reduce {
namespace {

struct BalancedRows {
  static constexpr assay::About about{
      .idea = "equal work for every block, for any mix of row lengths", .deterministic = true};

  template <class Op>
  static bool is_one_array(const Args<Op>& args) {
    return args.result.size() == 1;
  }

  template <class Op>
  static bool has_long_rows(const Args<Op>& args) {
    constexpr std::int64_t min_bytes = 16 << 10;  // On an H100, segments are faster at half that.
    const std::int64_t row_bytes = args.n * args.components * sizeof(typename Op::Item);
    return args.rows <= 1 || (!args.ragged && (args.n == 0 || row_bytes >= min_bytes));
  }

  template <class Op>
  static auto boxes(const Args<Op>& args, Context& context) {
    const std::int64_t count =
        is_one_array(args) ? readers_of(args, 8) : args.result.size() * (parts_of_a_row(args) - 1);
    return context.workspace.take<Mailbox<typename Op::Item>>(count);
  }

  template <class Op>
  static void reserve(const Args<Op>& args, Context& context) {
    if (has_long_rows(args)) {
      boxes(args, context);
    } else {
      Segments<Op>{args, context.workspace};
    }
  }

  template <class Op>
  static void prepare(const Args<Op>& args, Context& context) {
    if (has_long_rows(args)) Stream(context.stream).zero(boxes(args, context));
  }

  template <class Op>
  static void run(const Args<Op>& args, Context& context) {
    const Stream stream(context.stream);
    if (!has_long_rows(args)) return reduce_segments(Segments<Op>(args, context.workspace), stream);
    const auto all_boxes = boxes(args, context);
    if (is_one_array(args)) {
      stream.launch(reduce_array<Op>, {all_boxes.size() + 1, block_threads}, CutArray(args.values),
                    all_boxes.data(), args.result.data());
    } else {
      const int parts = parts_of_a_row(args);
      Args<Op> even = args;
      even.ragged = false;  // A single ragged row is the whole array, whatever its offsets.
      stream.launch(reduce_long_rows<Op>, {args.rows * parts, block_threads}, even, parts,
                    all_boxes.data());
    }
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::BalancedRows)
