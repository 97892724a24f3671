// The method of Catanzaro, Keller and Garland for arrays of structures: their decomposition, with
// the matrix viewed so that its columns are short.
//
// Idea    A thread takes a whole column through shared memory, so a column step is one coalesced
//         pass. The long rows are shuffled one at a time, from a copy.
// Bytes   Three passes, or four if the sides have a common factor. Workspace: the longer side.
// Limits  The shorter side is at most 32.
#include "common/row_shuffle.cuh"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

namespace transpose {
namespace {

constexpr int max_rows = 32;
constexpr int block_threads = 96;  // The longest columns of 16-byte elements then take 48 KiB.

template <bool Undo, class T>
__global__ void shuffle_short_columns(ColumnStep step, T* matrix) {
  __shared__ int rows[max_rows];
  const auto m = static_cast<int>(step.d.m);
  if (threadIdx.x < m) rows[threadIdx.x] = static_cast<int>(step.row(threadIdx.x));
  __syncthreads();

  T* const staged = assay::cuda::dynamic_shared<T>() + threadIdx.x;
  for (auto j : assay::cuda::grid_stride(step.d.n)) {
    const std::int64_t rotation = step.rotation(j);
    const auto source = [&](int i) { return static_cast<int>(step.d.add(rows[i], rotation)); };
#pragma unroll 8
    for (int i = 0; i < m; ++i)
      staged[(Undo ? source(i) : i) * block_threads] = matrix[i * step.d.n + j];
    for (int i = 0; i < m; ++i)
      matrix[i * step.d.n + j] = staged[(Undo ? i : source(i)) * block_threads];
  }
}

template <bool Undo, class T>
void run_steps(const Decomposition& d, T* matrix, assay::Span<T> scratch,
               assay::cuda::Stream stream) {
  assay::cuda::Shape shape = assay::cuda::thread_per_item(d.n, block_threads);
  shape.shared_bytes = d.m * block_threads * sizeof(T);
  each_step<Undo>(
      d,
      [&](const ColumnStep& step) {
        stream.launch(shuffle_short_columns<Undo, T>, shape, step, matrix);
      },
      [&] { shuffle_rows<Undo>(d, matrix, scratch, stream); });
}

struct Skinny {
  static constexpr assay::About about{.idea = "Catanzaro's shuffles, one thread per short column",
                                      .deterministic = true};

  template <class T>
  static void supports(const assay::Transpose::Args<T>& args, assay::Context& /*context*/) {
    if (std::min(args.rows, args.cols) > max_rows) {
      assay::unsupported("got ", args.rows, " x ", args.cols, ", needs a side of at most ",
                         max_rows);
    }
  }

  template <class T>
  static assay::Span<T> reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    return context.workspace.take<T>(args.moves() ? std::max(args.rows, args.cols) : 0);
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (!args.moves()) return;
    const Decomposition d(std::min(args.rows, args.cols), std::max(args.rows, args.cols));
    (args.height <= args.width ? run_steps<false, T>
                               : run_steps<true, T>)(d, args.matrix.data(), reserve(args, context),
                                                     assay::cuda::Stream(context.stream));
  }
};

}  // namespace
}  // namespace transpose
ASSAY_VARIANT(assay::Transpose, transpose::Skinny)
