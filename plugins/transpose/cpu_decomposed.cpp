// The decomposition of Catanzaro, Keller and Garland on CPU threads. The matrix is viewed so that
// its columns are the shorter side.
//
// Idea    A thread permutes a row, or a panel of columns a few cache lines wide, through a private
//         buffer that stays in its cache. Memory is only ever read and written in whole lines.
// Bytes   Two passes, or three if the sides have a common factor. Workspace: a row or a panel for
//         each thread, with fewer threads where that would be over 5% of the matrix.
// Limits  At least one row of workspace, which for two rows is half the matrix.
#include "common/decomposition.hpp"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <omp.h>

#include <algorithm>

namespace transpose {
namespace {

constexpr std::int64_t panel_bytes = 256;
constexpr std::int64_t rows_ahead = 16;  // The hardware does not prefetch down a column.
constexpr std::int64_t min_bytes_a_thread = 256 << 10;

template <class T>
class Shuffler {
 public:
  Shuffler(const assay::Transpose::Args<T>& args, assay::Workspace& workspace)
      : d_(std::min(args.rows, args.cols), std::max(args.rows, args.cols)),
        share_(std::max(d_.n, d_.m * std::min(d_.n, panel_columns))),
        threads_(static_cast<int>(std::clamp<std::int64_t>(
            std::min<std::int64_t>(args.rows * args.cols / 20 / share_,
                                   args.one(0).matrix.bytes() / min_bytes_a_thread),
            1, omp_get_max_threads()))),
        scratch_(workspace.take<T>(share_ * threads_).data()) {}

  template <bool Undo>
  void run(T* matrix) {
    matrix_ = matrix;
    const auto columns = [&](const ColumnStep& step) {
      in_parallel(assay::ceil_div(d_.n, panel_columns), [&](std::int64_t panel, T* scratch) {
        shuffle_panel<Undo>(step, panel * panel_columns, scratch);
      });
    };
    const auto rows = [&] {
      in_parallel(d_.m, [&](std::int64_t i, T* scratch) { shuffle_row<Undo>(i, scratch); });
    };
    each_step<Undo>(d_, columns, rows);
  }

 private:
  static constexpr std::int64_t panel_columns = panel_bytes / sizeof(T);

  template <class Body>
  void in_parallel(std::int64_t count, Body body) const {
#pragma omp parallel for num_threads(threads_) schedule(static)
    for (std::int64_t i = 0; i < count; ++i) body(i, scratch_ + omp_get_thread_num() * share_);
  }

  template <bool Undo>
  void shuffle_row(std::int64_t i, T* __restrict scratch) const {
    const std::int64_t n = d_.n;
    const std::int64_t pieces = std::gcd(d_.m, n);
    const std::int64_t length = n / pieces;
    T* __restrict const row = matrix_ + i * n;
    if (Undo) std::copy_n(row, n, scratch);
    // Within a piece the target goes up by m, modulo n.
    for (std::int64_t piece = 0; piece < pieces; ++piece) {
      std::int64_t target = d_.add(i, piece);
      for (std::int64_t j = piece * length; j < (piece + 1) * length; ++j) {
        assign<Undo>(scratch[target], row[j]);
        target += d_.m;
        if (target >= n) target -= n;
      }
    }
    if (!Undo) std::copy_n(scratch, n, row);
  }

  /// Visits the panel's rows in the order `row_at`, fetching ahead.
  template <class Order, class Visit>
  void each_row(std::int64_t first, Order row_at, Visit visit) const {
    for (std::int64_t i = 0; i < d_.m; ++i) {
      const T* ahead = matrix_ + row_at(std::min(i + rows_ahead, d_.m - 1)) * d_.n + first;
      for (std::int64_t byte = 0; byte <= panel_bytes; byte += 64) {
        __builtin_prefetch(reinterpret_cast<const char*>(ahead) + byte);
      }
      visit(i, matrix_ + row_at(i) * d_.n + first);
    }
  }

  template <bool Undo>
  void shuffle_panel(const ColumnStep& step, std::int64_t first, T* scratch) const {
    const std::int64_t columns = std::min(panel_columns, d_.n - first);
    const std::int64_t size = d_.m * columns;
    std::int64_t offsets[panel_columns];
    for (std::int64_t j = 0; j < columns; ++j) offsets[j] = step.rotation(first + j) * columns + j;

    const auto copy = [&] {
      each_row(first, std::identity{}, [&](std::int64_t i, T* row) {
        std::copy_n(Undo ? scratch + i * columns : row, columns,
                    Undo ? row : scratch + i * columns);
      });
    };
    // Visit the source rows in order, so that consecutive diagonals share their cache lines.
    const auto target_row = [&](std::int64_t i) { return step.first ? i : d_.target_row(i); };
    if (!Undo) copy();
    each_row(first, target_row, [&](std::int64_t i, T* row) {
      for (std::int64_t j = 0; j < columns; ++j) {
        const std::int64_t at = i * columns + offsets[j];
        assign<Undo>(row[j], scratch[at < size ? at : at - size]);
      }
    });
    if (Undo) copy();
  }

  Decomposition d_;
  T* matrix_ = nullptr;
  std::int64_t share_;
  int threads_;
  T* scratch_;
};

struct CpuDecomposed {
  static constexpr assay::About about{
      .idea = "Catanzaro's shuffles on CPU threads, in cache-sized panels",
      .deterministic = true,
      .extensions = assay::Transpose::batch};

  template <class T>
  static void reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (args.moves()) Shuffler<T>{args, context.workspace};
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (!args.moves()) return;
    Shuffler<T> shuffler(args, context.workspace);
    for (std::int64_t i = 0; i < args.batch; ++i) {
      T* const matrix = args.one(i).matrix.data();
      args.height <= args.width ? shuffler.template run<false>(matrix)
                                : shuffler.template run<true>(matrix);
    }
  }
};

}  // namespace
}  // namespace transpose
ASSAY_VARIANT(assay::Transpose, transpose::CpuDecomposed)
