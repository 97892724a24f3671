// Computes the checksums of many ranges of device memory in one launch.
#pragma once

#include "worker/device/device.hpp"

#include <assay/cuda/launch.cuh>

#include <algorithm>

namespace assay {
namespace checksums {

inline constexpr int max_ranges = 32;
inline constexpr int block_threads = 256;

struct Range {
  const std::uint8_t* data;
  std::int64_t bytes;
  int end_block;  ///< Its blocks start at the previous range's `end_block`.
};

struct Batch {
  Range ranges[max_ranges];
};

__device__ inline std::uint64_t word_of(const Range& range, std::int64_t index) {
  const std::uint8_t* at = range.data + 8 * index;
  const std::int64_t left = range.bytes - 8 * index;
  if (left >= 8 && reinterpret_cast<std::uintptr_t>(at) % 8 == 0)
    return *reinterpret_cast<const std::uint64_t*>(at);
  std::uint64_t word = 0;
  for (int byte = 0; byte < 8 && byte < left; ++byte) word |= std::uint64_t{at[byte]} << 8 * byte;
  return word;
}

template <class Total>
__global__ void sum_words(const __grid_constant__ Batch batch, Total* totals) {
  int which = 0;
  int first_block = 0;
  while (static_cast<int>(blockIdx.x) >= batch.ranges[which].end_block)
    first_block = batch.ranges[which++].end_block;
  const Range range = batch.ranges[which];
  const int stride = (range.end_block - first_block) * block_threads;
  Total sum = 0;
  for (std::int64_t i = cuda::thread_in_grid() - first_block * block_threads; 8 * i < range.bytes;
       i += stride) {
    sum += checksum_term(word_of(range, i), i);
  }
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(cuda::whole_warp, sum, step);
  if (cuda::lane() == 0) atomicAdd(&totals[which], sum);
}

}  // namespace checksums

/// The device memory that this class allocates is freed only when the process exits.
class CudaChecksums {
 public:
  explicit CudaChecksums(cuda::Stream stream) : stream_(stream) {
    cuda::check(cudaMalloc(&totals_, checksums::max_ranges * sizeof(Total)));
  }

  std::vector<std::uint64_t> of(std::span<const Bytes> ranges) const {
    std::vector<Total> sums(ranges.size());
    for (std::size_t done = 0; done < ranges.size(); done += checksums::max_ranges) {
      const int count = std::min<int>(checksums::max_ranges, ranges.size() - done);
      stream_.zero(Span(totals_, count));
      enqueue_reading(ranges.subspan(done, count));
      stream_.copy(Span(&sums[done], count), totals_);
    }
    cuda::check(cudaStreamSynchronize(stream_.get()));
    return {sums.begin(), sums.end()};
  }

  /// Enqueues a kernel that reads and sums at most `max_ranges` ranges.
  void enqueue_reading(std::span<const Bytes> ranges) const {
    checksums::Batch batch{};
    int blocks = 0;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      const std::int64_t bytes = std::ssize(ranges[i]);
      blocks += std::min(ceil_div<std::int64_t>(bytes, 8 * checksums::block_threads), max_blocks_);
      batch.ranges[i] = {reinterpret_cast<const std::uint8_t*>(ranges[i].data()), bytes, blocks};
    }
    stream_.launch(checksums::sum_words<Total>, {blocks, checksums::block_threads}, batch, totals_);
  }

 private:
  using Total = unsigned long long;

  cuda::Stream stream_;
  std::int64_t max_blocks_ = 8 * cuda::attribute(cudaDevAttrMultiProcessorCount);
  Total* totals_ = nullptr;
};

}  // namespace assay
