// A transpose through a copy, with 576 settings whose times differ as those of real tiles do.
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <algorithm>

namespace {

struct Tiles {
  using Args = assay::Transpose::Args<std::uint32_t>;

  static constexpr assay::About about{.idea = "gathers from a full copy, tile by tile"};
  static constexpr assay::Option options[] = {
      assay::one_of("down", 1, {1, 2, 3, 4, 8, 12, 16, 32, 64, 128, 256, 512}, "a tile's height"),
      assay::one_of("across", 1, {1, 2, 3, 4, 8, 12, 16, 32, 64, 128, 256, 512}, "a tile's width"),
      {"tile_order", 0, 0, 1, "whether the tiles go down the input first"},
      {"element_order", 0, 0, 1, "whether a tile's elements do"}};

  static assay::Span<std::uint32_t> reserve(const Args& args, assay::Context& context) {
    return context.workspace.take<std::uint32_t>(args.matrix.size());
  }

  /// Calls `body(row, column)` for every pair.
  template <class Body>
  static void each(bool down_first, std::int64_t rows, std::int64_t columns, Body body) {
    for (std::int64_t column = 0; down_first && column < columns; ++column) {
      for (std::int64_t row = 0; row < rows; ++row) body(row, column);
    }
    for (std::int64_t row = 0; !down_first && row < rows; ++row) {
      for (std::int64_t column = 0; column < columns; ++column) body(row, column);
    }
  }

  static void run(const Args& args, assay::Context& context) {
    std::uint32_t* copy = reserve(args, context).data();
    std::copy(args.matrix.begin(), args.matrix.end(), copy);
    const std::int64_t down = context.option("down");
    const std::int64_t across = context.option("across");
    const bool element_order = context.option("element_order") != 0;
    each(context.option("tile_order") != 0, assay::ceil_div(args.height, down),
         assay::ceil_div(args.width, across), [&](std::int64_t i, std::int64_t j) {
           const std::uint32_t* from = copy + i * down * args.width + j * across;
           std::uint32_t* to = args.matrix.data() + j * across * args.height + i * down;
           each(element_order, std::min(down, args.height - i * down),
                std::min(across, args.width - j * across),
                [&](std::int64_t row, std::int64_t column) {
                  to[column * args.height + row] = from[row * args.width + column];
                });
         });
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, Tiles)
