// One pass on CPU threads, for squares and for small matrices of any shape.
//
// Idea    A thread transposes two mirrored tiles of a square, or a group of whole matrices, into a
//         buffer in its cache, and copies the buffer back along rows. Cells of 16 bytes a side are
//         transposed in registers.
// Bytes   Every element is read once and written once. Workspace: a buffer for each thread.
// Limits  A rectangle must fit in the buffer.
#include <assay/cpu/simd.hpp>
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <omp.h>

#include <cstring>
#include <utility>

namespace transpose {
namespace {

using assay::ceil_div;
template <class T>
using Args = assay::Transpose::Args<T>;

constexpr std::int64_t max_rectangle_bytes = 1 << 20;
constexpr std::int64_t group_bytes = 16 << 10;
constexpr std::int64_t min_bytes_a_thread = 256 << 10;

template <class T>
constexpr std::int64_t tile_side = sizeof(T) < 4    ? 128
                                   : sizeof(T) < 16 ? 64
                                                    : 32;

/// Interleaving the two halves of the rows, once for each bit of the side, transposes a cell.
template <class T, std::size_t... Lane>
void transpose_cell(const T* from, std::int64_t from_pitch, T* to, std::int64_t to_pitch,
                    std::index_sequence<Lane...> /*lanes*/) {
  constexpr std::size_t side = sizeof...(Lane);
  using Row = assay::cpu::Vector<T, 16>;
  Row rows[side];
  (std::memcpy(&rows[Lane], from + Lane * from_pitch, sizeof(Row)), ...);
#pragma GCC unroll 4
  for (std::size_t bit = 1; bit < side; bit *= 2) {
    const auto low = [](Row a, Row b) { return Row{(Lane % 2 == 0 ? a : b)[Lane / 2]...}; };
    const auto high = [](Row a, Row b) {
      return Row{(Lane % 2 == 0 ? a : b)[(side + Lane) / 2]...};
    };
    const Row next[] = {Lane % 2 == 0 ? low(rows[Lane / 2], rows[(side + Lane) / 2])
                                      : high(rows[Lane / 2], rows[(side + Lane) / 2])...};
    ((rows[Lane] = next[Lane]), ...);
  }
  (std::memcpy(to + Lane * to_pitch, &rows[Lane], sizeof(Row)), ...);
}

/// Writes the transpose of a block of `height` x `width` to `to`, densely.
template <class T>
void transpose_block(const T* from, std::int64_t pitch, std::int64_t height, std::int64_t width,
                     T* to) {
  std::int64_t row = 0;
  if constexpr (sizeof(T) < 16) {
    constexpr std::int64_t side = 16 / sizeof(T);
    // A cell at the edge overlaps the one before it.
    for (; row < height && std::min(height, width) >= side; row += side) {
      const std::int64_t i = std::min(row, height - side);
      for (std::int64_t col = 0; col < width; col += side) {
        const std::int64_t j = std::min(col, width - side);
        transpose_cell(from + i * pitch + j, pitch, to + j * height + i, height,
                       std::make_index_sequence<side>{});
      }
    }
  }
  for (; row < height; ++row) {
    for (std::int64_t col = 0; col < width; ++col) to[col * height + row] = from[row * pitch + col];
  }
}

/// Exchanges the tiles on and below the diagonal in one band of rows with their mirror images.
template <class T>
void exchange_band(T* matrix, std::int64_t n, std::int64_t top, T* buffer) {
  constexpr std::int64_t side = tile_side<T>;
  const std::int64_t rows = std::min(side, n - top);
  T* const mirrored = buffer + side * side;
  // The hardware does not prefetch from one short row to the next.
  const auto put_row = [](T* to, const T* from, std::int64_t count, const T* next) {
    for (std::size_t byte = 0; byte <= side * sizeof(T); byte += 64)
      __builtin_prefetch(reinterpret_cast<const char*>(next) + byte, 1, 2);
    if (count == side) {
      std::memcpy(to, from, side * sizeof(T));
    } else {
      std::copy_n(from, count, to);
    }
  };
  for (std::int64_t left = 0; left <= top; left += side) {
    const std::int64_t cols = left < top ? side : rows;
    T* const lower = matrix + top * n + left;
    T* const upper = matrix + left * n + top;
    transpose_block(lower, n, rows, cols, buffer);
    if (left < top) {
      transpose_block(upper, n, cols, rows, mirrored);
      for (std::int64_t i = 0; i < rows; ++i)
        put_row(lower + i * n, mirrored + i * cols, cols, lower + i * n + side);
    }
    for (std::int64_t i = 0; i < cols; ++i) {
      const std::int64_t next = std::min(left + side + i, n - 1);
      put_row(upper + i * n, buffer + i * rows, rows, matrix + next * n + top);
    }
  }
}

template <class T>
class Plan {
 public:
  Plan(const Args<T>& args, assay::Workspace& workspace)
      : args_(args),
        size_(args.rows * args.cols),
        by_tiles_(args.rows == args.cols && args.rows > tile_side<T>),
        group_(std::clamp<std::int64_t>(group_bytes / sizeof(T) / size_, 1, args.batch)),
        share_(by_tiles_ ? 2 * tile_side<T> * tile_side<T> : group_ * size_),
        tasks_(by_tiles_ ? args.batch * bands() : ceil_div(args.batch, group_)),
        threads_(static_cast<int>(std::clamp<std::int64_t>(
            std::min<std::int64_t>(args.matrix.bytes() / min_bytes_a_thread, tasks_), 1,
            omp_get_max_threads()))),
        buffers_(workspace.take<T>(share_ * threads_).data()) {}

  void run() const {
#pragma omp parallel for num_threads(threads_) schedule(dynamic, by_tiles_ ? 1 : 16)
    for (std::int64_t task = 0; task < tasks_; ++task) {
      T* const buffer = buffers_ + omp_get_thread_num() * share_;
      if (by_tiles_) {  // The longest bands go first.
        exchange_band(args_.one(task / bands()).matrix.data(), args_.rows,
                      (bands() - 1 - task % bands()) * tile_side<T>, buffer);
        continue;
      }
      T* const first = args_.one(task * group_).matrix.data();
      const std::int64_t count = std::min(group_, args_.batch - task * group_) * size_;
      for (std::int64_t at = 0; at < count; at += size_)
        transpose_block(first + at, args_.width, args_.height, args_.width, buffer + at);
      std::copy_n(buffer, count, first);
    }
  }

 private:
  std::int64_t bands() const { return ceil_div(args_.rows, tile_side<T>); }

  Args<T> args_;
  std::int64_t size_;
  bool by_tiles_;
  std::int64_t group_;
  std::int64_t share_;
  std::int64_t tasks_;
  int threads_;
  T* buffers_;
};

struct CpuBuffered {
  static constexpr assay::About about{
      .idea = "mirrored tiles of a square, or whole small matrices, go through the cache",
      .deterministic = true,
      .extensions = assay::Transpose::batch};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    if (args.moves() && args.rows != args.cols && args.one(0).matrix.bytes() > max_rectangle_bytes)
      assay::unsupported("needs a square, or a matrix of at most 1 MiB");
  }

  template <class T>
  static void reserve(const Args<T>& args, assay::Context& context) {
    if (args.moves()) Plan<T>{args, context.workspace};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    if (args.moves()) Plan<T>(args, context.workspace).run();
  }
};

}  // namespace
}  // namespace transpose
ASSAY_VARIANT(assay::Transpose, transpose::CpuBuffered)
