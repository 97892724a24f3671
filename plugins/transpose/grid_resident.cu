// Transposes a matrix that fits in the shared memory of the whole device, in one pass.
//
// Idea    Each multiprocessor's block loads one tile. After a barrier across the grid, nothing in
//         memory is needed any more, and each block writes its tile where the result has it.
// Bytes   Every element is read once and written once. No workspace.
// Limits  About 29 MB on an H100. It waits until it can have every multiprocessor at once.
#include "common/resident.hpp"
#include "common/shared_memory.cuh"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <cooperative_groups.h>

namespace transpose {
namespace {

constexpr int block_threads = 1024;

template <class T>
__global__ void __launch_bounds__(block_threads)
    transpose_tiles(T* matrix, int height, int width, Tiling tile, Swizzle swizzle) {
  T* const held = assay::cuda::dynamic_shared<T>();
  const int pitch = tile.width;
  const int top = blockIdx.y * tile.height;
  const int left = blockIdx.x * pitch;
  const int rows = min(static_cast<int>(tile.height), height - top);
  const int cols = min(pitch, width - left);
  const auto each_element = [](int lines, int length, auto visit) {
    const Place step = Place::of(block_threads, lines, length);
#pragma unroll 4
    for (Place at = Place::of(threadIdx.x, lines, length); at.matrix == 0;
         at.advance(step, lines, length))
      visit(at.line, at.along);
  };

  each_element(rows, cols, [&](int row, int col) {
    start_copy(held + swizzle(row * pitch + col), matrix + (top + row) * width + left + col);
  });
  finish_copies();
  cooperative_groups::this_grid().sync();
  each_element(cols, rows, [&](int col, int row) {
    matrix[(left + col) * height + top + row] = held[swizzle(row * pitch + col)];
  });
}

struct GridResident {
  static constexpr assay::About about{
      .idea = "the whole grid holds the matrix in shared memory across a barrier",
      .deterministic = true,
      .extensions = assay::Transpose::batch};

  template <class T>
  static Tiling tiling(const assay::Transpose::Args<T>& args) {
    return best_tiling(args.height, args.width,
                       assay::cuda::attribute(cudaDevAttrMultiProcessorCount),
                       block_capacity() / sizeof(T), sizeof(T));
  }

  template <class T>
  static void supports(const assay::Transpose::Args<T>& args, assay::Context& /*context*/) {
    if (!args.moves()) return;
    if (args.rows == args.cols) assay::unsupported("got a square, which needs no barrier");
    // A library must be able to state its workspace where there is no device.
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess ||
        assay::cuda::attribute(cudaDevAttrCooperativeLaunch) == 0)
      assay::unsupported("needs a device that has cooperative launches");
    decline_batch_of_small(args);
    if (tiling(args).height == 0)
      assay::unsupported("needs a matrix that fits in the device's shared memory");
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (!args.moves()) return;
    const Tiling tile = tiling(args);
    for (std::int64_t i = 0; i < args.batch; ++i) {
      assay::cuda::Stream(context.stream)
          .launch(transpose_tiles<T>,
                  {.blocks = assay::ceil_div(args.width, tile.width),
                   .threads = block_threads,
                   .shared_bytes = room_for(tile.height * tile.width * sizeof(T)),
                   .blocks_y = static_cast<int>(assay::ceil_div(args.height, tile.height)),
                   .cooperative = true},
                  args.one(i).matrix.data(), static_cast<int>(args.height),
                  static_cast<int>(args.width), tile,
                  Swizzle(static_cast<int>(tile.width), sizeof(T)));
    }
  }
};

}  // namespace
}  // namespace transpose
ASSAY_VARIANT(assay::Transpose, transpose::GridResident)
