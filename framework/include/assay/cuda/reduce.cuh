// Reductions that finish across the whole grid, from inside your own kernel. They follow QUDA: each
// block or warp writes a partial result and takes a ticket from a counter, and the holder of the
// last ticket combines the partial results.
//
//   __global__ void norm2(const double* x, long n, assay::cuda::Meeting<double> meeting, double*
//   out) {
//     double own = 0;
//     for (auto i : assay::cuda::grid_stride(n)) own += x[i] * x[i];
//     assay::cuda::reduce_in_last_block(meeting, assay::Sum<double>{}, own, out);
//   }
//
// Every thread of the grid must make the call. Grids and blocks may have any shape, and the result
// may lie in device or mapped host memory. The operator must be associative and commutative, and
// have `identity()`: see <assay/operators.hpp>. A launch of one shape always gives the same bits.
#pragma once

#include <assay/cuda/block.cuh>
#include <assay/operators.hpp>

#include <cuda/atomic>

namespace assay::cuda {

/// The device memory in which blocks combine their results. It must start as zeros, and each
/// reduction leaves it ready for the next launch. Reductions that can overlap in time, on two
/// streams or in one kernel, need one each.
template <class T>
class Meeting {
 public:
  /// `groups` is the grid's number of blocks, or for reduce_in_last_warp its number of warps.
  static std::size_t bytes(std::int64_t groups, int length = 1) {
    return partials_offset + static_cast<std::size_t>(groups) * length * sizeof(T);
  }

  /// For all the blocks of a grid. `memory` is aligned to 256 bytes, as cudaMalloc's is.
  explicit Meeting(void* memory)
      : counter_(static_cast<unsigned*>(memory)),
        partials_(reinterpret_cast<T*>(static_cast<char*>(memory) + partials_offset)) {}

  /// For some of a grid's blocks, as where each row has a result. This one is `block` of `blocks`.
  __device__ Meeting(unsigned* counter, T* partials, int block, int blocks)
      : counter_(counter), partials_(partials), block_(block), blocks_(blocks) {}

  __device__ int block() const {
    return blocks_ > 0 ? block_ : (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  __device__ int blocks() const {
    return blocks_ > 0 ? blocks_ : gridDim.x * gridDim.y * gridDim.z;
  }

  __device__ T* partials(int component, int groups) const {
    return partials_ + std::int64_t{component} * groups;
  }

  /// Takes a ticket, and publishes this thread's earlier writes. The last ticket resets the
  /// counter.
  __device__ bool take_is_last(int tickets) const {
    ::cuda::atomic_ref<unsigned, ::cuda::thread_scope_device> counter(*counter_);
    if (counter.fetch_add(1, ::cuda::memory_order_acq_rel) + 1 != static_cast<unsigned>(tickets))
      return false;
    counter.store(0, ::cuda::memory_order_relaxed);
    return true;
  }

 private:
  static constexpr std::size_t partials_offset = 256;

  unsigned* counter_;
  T* partials_;
  int block_ = 0;
  int blocks_ = 0;
};

/// Reduces `length` components, one after the other, with one ticket for all. `own(c)` gives the
/// thread's value of component c, and one thread of the grid calls `store(c, total)` for each.
template <class T, class Op, class Own, class Store>
__device__ void reduce_in_last_block(const Meeting<T>& meeting, const Op& op, int length, Own own,
                                     Store store) {
  const int blocks = meeting.blocks();
  const bool leads = thread_in_block() == 0;
  for (int c = 0; c < length; ++c) {
    const T total = block_reduce(static_cast<T>(own(c)), op);
    if (leads && blocks == 1) store(c, total);
    if (leads && blocks > 1) meeting.partials(c, blocks)[meeting.block()] = total;
  }
  if (blocks == 1 || !__syncthreads_or(leads && meeting.take_is_last(blocks))) return;

  for (int c = 0; c < length; ++c) {
    T total = op.identity();
    for (int block = thread_in_block(); block < blocks; block += threads_in_block())
      total = op(total, meeting.partials(c, blocks)[block]);
    total = block_reduce(total, op);
    if (leads) store(c, total);
  }
}

/// The same with one ticket per warp. It uses no shared memory and no barrier, but one warp
/// combines all the partial results, so it suits smaller grids.
template <class T, class Op, class Own, class Store>
__device__ void reduce_in_last_warp(const Meeting<T>& meeting, const Op& op, int length, Own own,
                                    Store store) {
  const Warp warp;
  const int block_warps = ceil_div(threads_in_block(), warp_threads);
  const int warps = meeting.blocks() * block_warps;
  const bool leads = warp.lane == 0;
  for (int c = 0; c < length; ++c) {
    const T total = warp.reduce(static_cast<T>(own(c)), op, warp.lanes);
    if (leads) meeting.partials(c, warps)[meeting.block() * block_warps + warp.index] = total;
  }
  if (!__any_sync(warp.mask(), leads && meeting.take_is_last(warps))) return;
  __syncwarp(warp.mask());  // Orders the other lanes' reads after lane 0's ticket.

  // Any warp may be last, so the tree is that of the shortest.
  const int lanes = threads_in_block() - (block_warps - 1) * warp_threads;
  constexpr int in_flight = ceil_div<int>(64, sizeof(T) < 4 ? 4 : sizeof(T));
  for (int c = 0; c < length; ++c) {
    const T* const partials = meeting.partials(c, warps);
    T total = op.identity();
    for (int first = warp.lane; lanes > warp.lane && first < warps; first += in_flight * lanes) {
      T batch[in_flight];
#pragma unroll
      for (int i = 0; i < in_flight; ++i)
        batch[i] = first + i * lanes < warps ? partials[first + i * lanes] : op.identity();
#pragma unroll
      for (const T& partial : batch) total = op(total, partial);
    }
    total = warp.reduce(total, op, lanes);
    if (leads) store(c, total);
  }
}

/// These two reduce one value per thread to `*result`.
template <class T, class Op>
__device__ void reduce_in_last_block(const Meeting<T>& meeting, const Op& op,
                                     const std::type_identity_t<T>& own, T* result) {
  reduce_in_last_block(
      meeting, op, 1, [&](int) { return own; }, [&](int, const T& total) { *result = total; });
}

template <class T, class Op>
__device__ void reduce_in_last_warp(const Meeting<T>& meeting, const Op& op,
                                    const std::type_identity_t<T>& own, T* result) {
  reduce_in_last_warp(
      meeting, op, 1, [&](int) { return own; }, [&](int, const T& total) { *result = total; });
}

/// The operator of QUDA's row design, which reduces several components together as one value.
template <class Op, int Length>
struct ByComponent {
  struct Item {
    typename Op::Item numbers[Length];
  };

  __device__ Item identity() const {
    Item all;
#pragma unroll
    for (auto& number : all.numbers) number = op.identity();
    return all;
  }
  __device__ Item operator()(Item a, const Item& b) const {
#pragma unroll
    for (int c = 0; c < Length; ++c) a.numbers[c] = op(a.numbers[c], b.numbers[c]);
    return a;
  }

  Op op = {};
};

}  // namespace assay::cuda
