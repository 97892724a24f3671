// The decomposition of Catanzaro, Keller and Garland on a GPU, for any shape.
//
// Idea    A column step takes a panel of columns at a time: it rotates them into a scratch panel
//         that stays in L2, and brings the rows back in their new order.
// Bytes   Two passes over the matrix, or three if the sides have a common factor, and as many over
//         the scratch. Workspace: `scratch_kib` or less, but at least the longer side.
// Limits  Columns of millions of elements leave panels too narrow for coalesced access.
#pragma once

#include "row_shuffle.cuh"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

namespace transpose {

inline constexpr int panel_tile_columns = assay::cuda::warp_threads;
inline constexpr int panel_tile_rows = 64;
inline constexpr int panel_threads = 256;

template <class T>
struct Panel {
  T* matrix;
  T* scratch;
  std::int64_t first;
  std::int64_t columns;
};

/// Moves a tile between the matrix and the scratch. A rotation reads along diagonals, and the
/// block's other rows use the rest of each sector from L1.
template <bool Undo, bool Rotate, class T>
__global__ void __launch_bounds__(panel_threads)
    move_panel(ColumnStep step, Panel<T> panel, Divisor tiles_across) {
  const std::int64_t j =
      tiles_across.remainder(blockIdx.x) * panel_tile_columns + assay::cuda::lane();
  if (j >= panel.columns) return;
  const std::int64_t rotation = Rotate ? step.rotation(panel.first + j) : 0;
  const std::int64_t first = tiles_across.quotient(blockIdx.x) * panel_tile_rows;
  T* __restrict__ const column = panel.matrix + panel.first + j;
  T* __restrict__ const scratch = panel.scratch + j;

  constexpr int stride = panel_threads / panel_tile_columns;
#pragma unroll
  for (int k = 0; k < panel_tile_rows; k += stride) {
    const std::int64_t i = first + k + threadIdx.x / panel_tile_columns;
    if (i >= step.d.m) continue;
    if constexpr (Rotate) {
      assign<Undo>(scratch[i * panel.columns], column[step.d.add(i, rotation) * step.d.n]);
    } else {
      assign<Undo>(column[i * step.d.n], scratch[step.row(i) * panel.columns]);
    }
  }
}

template <bool Undo, class T>
void shuffle_columns(const ColumnStep& step, T* matrix, assay::Span<T> scratch,
                     assay::cuda::Stream stream) {
  std::int64_t most = scratch.size() / step.d.m;
  if (most > panel_tile_columns && most < step.d.n) most -= most % panel_tile_columns;
  for (std::int64_t first = 0; first < step.d.n; first += most) {
    const Panel<T> panel{matrix, scratch.data(), first, std::min(most, step.d.n - first)};
    const Divisor across(assay::ceil_div<std::int64_t>(panel.columns, panel_tile_columns));
    const assay::cuda::Shape shape{
        across.value * assay::ceil_div<std::int64_t>(step.d.m, panel_tile_rows), panel_threads};
    stream.launch(move_panel<Undo, !Undo, T>, shape, step, panel, across);
    stream.launch(move_panel<Undo, Undo, T>, shape, step, panel, across);
  }
}

/// Implements the variant c2r or, with `Undo`, r2c.
template <bool Undo>
struct Decomposed {
  static constexpr assay::Option options[1] = {
      {"scratch_kib", 16 << 10, 0, 1 << 20,
       "the workspace, which should fit in L2; it always holds the longer side"}};

  template <class T>
  static assay::Span<T> reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    const std::int64_t asked = (context.option("scratch_kib") << 10) / sizeof(T);
    const std::int64_t wanted = std::max({asked, args.height, args.width});
    return context.workspace.take<T>(args.moves() ? std::min(wanted, args.matrix.size()) : 0);
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (!args.moves()) return;
    const assay::cuda::Stream stream(context.stream);
    const assay::Span<T> scratch = reserve(args, context);
    const Decomposition d(Undo ? args.width : args.height, Undo ? args.height : args.width);
    each_step<Undo>(
        d,
        [&](const ColumnStep& step) {
          shuffle_columns<Undo>(step, args.matrix.data(), scratch, stream);
        },
        [&] { shuffle_rows<Undo>(d, args.matrix.data(), scratch, stream); });
  }
};

}  // namespace transpose
