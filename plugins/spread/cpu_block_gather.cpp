// Block-gather on the CPU.
//
// Idea    A thread owns an 8^3 piece of the grid, adds to it the clipped stencils of the points in
//         its own and its ghost bins, and stores it. No cell has two writers and the sort is
//         stable, so there are no locks and the bits never vary.
// Bytes   Workspace: two indices per point. A point is evaluated once for each piece that it
//         reaches.
// Limits  3D, and fewer than 2^32 points. A cluster within a few pieces uses only a few threads.
#include "common/gather.hpp"
#include "common/host_sort.hpp"
#include "common/vector_row.hpp"

#include <assay/cpu/simd.hpp>

namespace spread {
namespace {

/// Adds whole rows of the piece, with zeros where the stencil does not reach.
template <int N, int Bytes, class T>
void add_clipped(const ClippedStencil<T>& stencil, const Kernel<T>& kernel, Complex<T> strength,
                 Complex<T>* sums) {
  T weights[3][N];
  kernel.template evaluate<3, N>(stencil.lead, weights);
  Complex<T> terms[piece_side] = {};
  for (int i = stencil.from[0]; i < stencil.to[0]; ++i) {
    terms[stencil.first[0] + i] = {strength.re * weights[0][i], strength.im * weights[0][i]};
  }
  const VectorRow<T, piece_side, Bytes> row(terms);
  for (int k = stencil.from[2]; k < stencil.to[2]; ++k) {
    for (int j = stencil.from[1]; j < stencil.to[1]; ++j) {
      row.add_to(sums + stencil.row(j, k), weights[2][k] * weights[1][j]);
    }
  }
}

template <int N, int Bytes, class T>
void gather_piece(const Args<T>& args, const Points<T>& points, const Kernel<T>& kernel,
                  const HostOrder& sorted, const Piece& piece) {
  alignas(64) Complex<T> sums[piece_cells] = {};
  for (int i = 0; i < piece.source_count(); ++i) {
    const Source source = piece.source(i, sorted.bins());
    for (const Index point : sorted.in(source.bin)) {
      const ClippedStencil<T> stencil(points, args.width, point, source);
      if (!stencil.empty()) add_clipped<N, Bytes>(stencil, kernel, args.strengths[point], sums);
    }
  }

  const GatherAxis(&axes)[3] = piece.axes;
  for (int z = 0; z < axes[2].extent(); ++z) {
    for (int y = 0; y < axes[1].extent(); ++y) {
      const std::int64_t row = row_offset(args.cells, axes[1].corner() + y, axes[2].corner() + z);
      std::copy_n(&sums[(z * piece_side + y) * piece_side], axes[0].extent(),
                  &args.grid[row + axes[0].corner()]);
    }
  }
}

struct CpuBlockGather {
  static constexpr assay::About about{
      .idea = "one thread per unpadded piece of the grid gathers nearby points",
      .deterministic = true};

  template <class T>
  static void supports(const Args<T>& args, Context& /*context*/) {
    require_gatherable(args);
  }

  template <class T>
  static HostOrder reserve(const Args<T>& args, Context& context) {
    return {Gather(args).bins, args.count, context.workspace};
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    reserve(args, context).sort(args);
  }

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    const HostOrder sorted = reserve(args, context);
    const Gather gather(args);
    const Points<T> points(args);
    const Kernel<T> kernel(args);
    const std::int64_t pieces = gather.pieces.count();
#pragma omp parallel for schedule(dynamic, 4)
    for (std::int64_t index = 0; index < pieces; ++index) {
      const Piece piece = gather.piece(static_cast<Index>(index));
      with_padded_width(args.width, [&](auto padded) {
        constexpr int n = decltype(padded)::value;
        assay::cpu::with_simd([&](auto bytes) {
          for_each_vector(args, [&](const Args<T>& one) {
            gather_piece<n, decltype(bytes)::value>(one, points, kernel, sorted, piece);
          });
        });
      });
    }
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::CpuBlockGather)
