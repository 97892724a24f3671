// A CPU spreader with a private tile for each thread.
//
// Idea    Points are sorted into bins, and threads take equal runs of the sorted order. A thread
//         sums one bin's points in a private padded tile that stays in its cache, a whole row of
//         the stencil at a time in vector registers, then adds the tile to the grid with one lock
//         per plane. The vector instructions are chosen at run time.
// Bytes   Workspace: two indices and the coordinates per point, and one tile per thread.
// Limits  Fewer than 2^32 points. Tiles reach the grid in any order, so the low bits vary.
#include "common/host_sort.hpp"
#include "common/vector_row.hpp"

#include <assay/cpu/simd.hpp>
#include <assay/cpu/vector_bits.hpp>

#include <omp.h>

#include <array>
#include <cstring>
#include <mutex>

namespace spread {
namespace {

constexpr std::int64_t run_points = 16384;
constexpr int prefetch_points = 16;

using PlaneLocks = std::array<std::mutex, 256>;

template <class T>
Bins bins_for(const Args<T>& args) {
  return {args, for_dims(args.dims, {4096, 1, 1}, {64, 64, 1}, {16, 16, 16})};
}

template <class T>
struct Plan {
  Plan(const Args<T>& args, assay::Workspace& workspace, int thread_count)
      : sorted(bins_for(args), args.count, workspace),
        edges(workspace.take<T>(args.points.size())),
        threads(thread_count) {
    for (int axis = 0; axis < 3; ++axis) {
      extent[axis] = sorted.bins().size[axis] + reach(axis, args.dims, args.width) - 1;
    }
    extent[0] += width_step - 1;  // Rows are padded with zero weights.
    tiles = workspace.take<Complex<T>>(tile_cells() * threads);
  }

  std::int64_t tile_cells() const { return std::int64_t{extent[0]} * extent[1] * extent[2]; }

  HostOrder sorted;
  Span<T> edges;
  int threads;
  int extent[3];
  Span<Complex<T>> tiles;
};

/// One thread's tile. It is all zeros between bins.
template <class T>
class Tile {
 public:
  Tile(const Args<T>& args, const Plan<T>& plan, int thread)
      : args_(args),
        plan_(plan),
        kernel_(args),
        cells_(plan.tiles.data() + plan.tile_cells() * thread) {
    std::fill_n(cells_, plan.tile_cells(), Complex<T>{0, 0});
  }

  /// Rows are N cells long, and are added `Bytes` at a time.
  template <int D, int N, int Bytes>
  void add(Index bin, Span<const Index> members, const T* edges) {
    plan_.sorted.bins().first_cell(bin, corner_);
    std::fill_n(low_, 3, std::numeric_limits<int>::max());
    std::fill_n(high_, 3, 0);

    for (std::int64_t slot = 0; slot < members.size(); ++slot) {
      __builtin_prefetch(
          &args_.strengths[members[std::min(slot + prefetch_points, members.size() - 1)]]);
      const Complex<T> strength = args_.strengths[members[slot]];
      const RowStencil<T, D, N, Bytes> stencil(kernel_, edges + slot * D, args_.cells);
      int at[3];
      for (int axis = 0; axis < 3; ++axis) {
        at[axis] = stencil.first[axis] - corner_[axis];
        low_[axis] = std::min(low_[axis], at[axis]);
        high_[axis] = std::max(high_[axis], at[axis] + reach(axis, D, args_.width));
      }

      VectorRow<T, N, Bytes> row_terms = stencil.along_x;
      row_terms.scale(strength);

      const int width = args_.width;
      const std::int64_t pitch = plan_.extent[0];
      for (int k = 0; k < reach(2, D, width); ++k) {
        Complex<T>* row = cells_ + row_offset(plan_.extent, at[1], at[2] + k) + at[0];
        for (int j = 0; j < reach(1, D, width); ++j, row += pitch) {
          row_terms.add_to(row, stencil.across(j, k));
        }
      }
    }
  }

  /// Adds the bounding box of the touched cells to the grid, and clears it.
  void flush(PlaneLocks& locks) {
    const int(&cells)[3] = args_.cells;
    const int begin = corner_[0] + low_[0];
    const int length = high_[0] - low_[0];
    const int before_seam = std::min(length, cells[0] - begin);
    for (int z = low_[2]; z < high_[2]; ++z) {
      const int plane = wrap(corner_[2] + z, cells[2]);
      const std::scoped_lock lock(locks[static_cast<std::size_t>(plane) % locks.size()]);
      for (int y = low_[1]; y < high_[1]; ++y) {
        Complex<T>* from = cells_ + row_offset(plan_.extent, y, z) + low_[0];
        Complex<T>* to = &args_.grid[row_offset(cells, wrap(corner_[1] + y, cells[1]), plane)];
        // The rows are too short for the processor to see the next plane's coming.
        if (plane + 1 < cells[2]) {
          const Complex<T>* next = to + begin + std::int64_t{cells[0]} * cells[1];
          for (int x = 0; x < before_seam; x += 64 / sizeof(Complex<T>))
            __builtin_prefetch(next + x, 1);
        }
        move(from, before_seam, to + begin);
        move(from + before_seam, length - before_seam, to);
      }
    }
  }

 private:
  static void move(Complex<T>* __restrict from, int count, Complex<T>* __restrict to) {
    for (int i = 0; i < count; ++i) {
      to[i].re += from[i].re;
      to[i].im += from[i].im;
      from[i].re = from[i].im = 0;
    }
  }

  const Args<T>& args_;
  const Plan<T>& plan_;
  PairedKernel<T> kernel_;
  Complex<T>* cells_;
  int corner_[3] = {};
  int low_[3] = {};
  int high_[3] = {};
};

/// Adds the points of one bin, with code for these dimensions, this row length and this CPU.
template <class T>
void spread_bin(const Args<T>& args, int vector_bits, Index bin, Span<const Index> members,
                const T* edges, Tile<T>& tile, PlaneLocks& locks) {
  with_vector_rows(args, vector_bits, [&]<int D, int N, int Bytes>() {
    tile.template add<D, N, Bytes>(bin, members, edges);
  });
  assay::cpu::with_simd([&](auto /*bytes*/) { tile.flush(locks); }, vector_bits);
}

struct CpuTiled {
  static constexpr assay::About about{
      .idea = "one private tile per thread, with rows in vector registers"};
  static constexpr assay::Option options[] = {assay::cpu::vector_bits_option};

  template <class T>
  static void supports(const Args<T>& args, Context& /*context*/) {
    require_indexable(args.count);
    require_countable(bins_for(args).count());
  }

  template <class T>
  static Plan<T> reserve(const Args<T>& args, Context& context) {
    const std::int64_t runs = std::max<std::int64_t>(ceil_div(args.count, run_points), 1);
    return {args, context.workspace,
            static_cast<int>(std::min<std::int64_t>(omp_get_max_threads(), runs))};
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    const Plan<T> plan = reserve(args, context);
    plan.sorted.sort(args, plan.edges.data());
  }

  template <class T>
  void run(const Args<T>& args, Context& context) {
    const Plan<T> plan = reserve(args, context);
    const auto vector_bits = static_cast<int>(context.option("vector_bits"));
    for_each_vector(args, [&](const Args<T>& one) { spread_one(one, plan, vector_bits); });
  }

  template <class T>
  void spread_one(const Args<T>& args, const Plan<T>& plan, int vector_bits) {
    // Unlike a loop of stores, memset need not read a large range first.
    constexpr std::int64_t piece = 1 << 16;
#pragma omp parallel for if (args.grid.size() > piece)
    for (std::int64_t cell = 0; cell < args.grid.size(); cell += piece)
      std::memset(&args.grid[cell], 0,
                  std::min(piece, args.grid.size() - cell) * sizeof(Complex<T>));

#pragma omp parallel num_threads(plan.threads)
    {
      Tile<T> tile(args, plan, omp_get_thread_num());
#pragma omp for schedule(dynamic)
      for (std::int64_t begin = 0; begin < args.count; begin += run_points) {
        const std::int64_t end = std::min(begin + run_points, args.count);
        for (std::int64_t slot = begin; slot < end;) {
          const auto [bin, rest] = plan.sorted.rest_of_bin(slot);
          const std::int64_t count = std::min(rest.size(), end - slot);
          spread_bin(args, vector_bits, bin, {rest.data(), count}, &plan.edges[slot * args.dims],
                     tile, locks);
          slot += count;
        }
      }
    }
  }

  PlaneLocks locks;
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::CpuTiled)
