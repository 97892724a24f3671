// Every block gets equal work, whatever the row lengths. In common/, one_array.cuh handles a single
// row of scalars, short_rows.cuh equal rows that are short and not very many, long_rows.cuh those
// that are long or few, few_rows.cuh a few ragged rows, and segments.cuh the rest.
#include "common/few_rows.cuh"
#include "common/long_rows.cuh"
#include "common/one_array.cuh"
#include "common/ragged_tiles.cuh"
#include "common/short_rows.cuh"

namespace reduce {
namespace {

/// This starts sooner than the copy engine does.
template <class T>
__global__ void copy_items(Span<T> from, T* to) {
  for (auto i : assay::cuda::grid_stride(from.size())) to[i] = from[i];
}

struct BalancedRows {
  static constexpr assay::About about{
      .idea = "equal work for every block, for any mix of row lengths", .deterministic = true};

  enum class Design { one_array, short_rows, long_rows, few_rows, segments };

  /// The limits are where the designs cross on a Hopper GPU.
  template <class Op>
  static Design design_for(const Args<Op>& args) {
    if (args.result.size() == 1) return Design::one_array;
    if (args.rows <= 1) return Design::long_rows;
    const std::int64_t bytes = args.values.size() * sizeof(typename Op::Item);
    const std::int64_t row_bytes = bytes / args.rows;
    if (!args.ragged && bytes > 0 && bytes <= 32 << 20 && args.n <= window<typename Op::Item>)
      return Design::short_rows;
    const bool few = args.rows <= 1280 + (args.result_on_host ? row_bytes : row_bytes / 2);
    if (!args.ragged)
      return few || bytes == 0 || row_bytes >= 16 << 10 ? Design::long_rows : Design::segments;
    const std::int64_t max_bytes = std::int64_t{args.components == 1 ? 512 : 4096} << 20;
    const bool few_waves = args.rows * row_threads(args) <= 2 * wave_threads;
    return (few || few_waves) && args.rows <= max_few_rows && bytes <= max_bytes ? Design::few_rows
                                                                                 : Design::segments;
  }

  /// Segments store each component apart, which is slow across the bus. So a result that goes to
  /// the host is gathered on the device first.
  template <class Op>
  static Span<typename Op::Item> staging(const Args<Op>& args, Context& context) {
    const bool staged = args.result_on_host && args.components > 1;
    return context.workspace.take<typename Op::Item>(staged ? args.result.size() : 0);
  }

  template <class Op>
  static void run_segments(const Args<Op>& args, Context& context) {
    const Stream stream(context.stream);
    const auto staged = staging(args, context);
    Args<Op> inner = args;
    if (!staged.empty()) inner.result = staged;
    reduce_segments(Segments<Op>(inner, context.workspace), stream);
    stream.launch(copy_items<typename Op::Item>, assay::cuda::thread_per_item(staged.size()),
                  staged, args.result.data());
  }

  template <class Op>
  static auto boxes(const Args<Op>& args, Context& context) {
    const Design design = design_for(args);
    const std::int64_t count =
        design == Design::one_array    ? (parts_of_a_row(args) == 1 ? 0 : readers_of(args, 8))
        : design == Design::short_rows ? 0
        : design == Design::few_rows   ? args.elements() / stretch_of(args) * args.components
                                       : args.result.size() * (parts_of_a_row(args) - 1);
    return context.workspace.take<Mailbox<typename Op::Item>>(count);
  }

  template <class Op>
  static void reserve(const Args<Op>& args, Context& context) {
    if (design_for(args) == Design::segments) {
      staging(args, context);
      Segments<Op>{args, context.workspace};
    } else {
      boxes(args, context);
    }
  }

  template <class Op>
  static void prepare(const Args<Op>& args, Context& context) {
    if (design_for(args) != Design::segments) Stream(context.stream).zero(boxes(args, context));
  }

  template <class Op>
  static void run(const Args<Op>& args, Context& context) {
    const Stream stream(context.stream);
    const Design design = design_for(args);
    if (design == Design::segments) return run_segments(args, context);
    const auto all_boxes = boxes(args, context);
    if (design == Design::one_array) {
      stream.launch(reduce_array<Op>, {all_boxes.size() + 1, block_threads}, CutArray(args.values),
                    all_boxes.data(), args.result.data());
    } else if (design == Design::short_rows) {
      const int bits = group_bits<typename Op::Item>(static_cast<int>(args.n));
      stream.launch(
          reduce_short_rows<Op>,
          {ceil_div<std::int64_t>(args.result.size(), block_threads >> bits), block_threads}, args,
          bits);
    } else if (design == Design::few_rows) {
      stream.launch(reduce_few_rows<Op>,
                    {all_boxes.size() / args.components + args.rows, row_threads(args)}, args,
                    stretch_of(args), all_boxes.data());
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
