// Prepares each matrix of a batch for a search on the GPU: computes its Frame and its padded rows.
#pragma once

#include "refine.hpp"
#include "warp_sweep.cuh"

#include <assay/variant.hpp>

#include <cub/block/block_reduce.cuh>

namespace bisection {

template <class T>
struct Framed {
  Framed(const Args<T>& of, assay::Workspace& workspace)
      : args(of),
        frames(workspace.take<Frame<T>>(args.batch).data()),
        rows(workspace.take<Row<T>>(std::int64_t{args.batch} * padded_rows<T>(args.n)).data()) {}

  __device__ Row<T>* rows_of(int matrix) const {
    return rows + std::int64_t{matrix} * padded_rows<T>(args.n);
  }
  __device__ WarpSweep<T> sweep(int matrix, Stage<T>& stage) const {
    return {rows_of(matrix), args.n, stage};
  }
  __device__ void write(int matrix, const Frame<T>& frame, int rank, T scaled) const {
    args.values_of(matrix)[rank - frame.first] = frame.unscaled(scaled);
  }

  Args<T> args;
  Frame<T>* frames;
  Row<T>* rows;
};

template <class T>
struct Bounds {
  T low;
  T high;
};

/// Restricts the frame to a range of values. One warp calls it. An eigenvalue exactly at an end
/// must fall on the same side as in LAPACK, which needs the slow count by pivots. A sweep on both
/// sides of each end shows whether there can be such an eigenvalue.
template <class T>
__device__ void restrict_to_values(const Args<T>& args, const Scaled<T>& matrix, WarpSweep<T> sweep,
                                   Frame<T>& frame) {
  const T end = frame.scaled(lane() % 2 == 0 ? args.above : args.up_to);
  int count = sweep.count(end + (lane() % 4 < 2 ? -8 : 8) * epsilon<T>);
  if (count != __shfl_xor_sync(whole_warp, count, 2)) count = count_up_to(matrix, end);
  frame.restrict(args, __shfl_sync(whole_warp, count, 0), __shfl_sync(whole_warp, count, 1));
}

/// Runs one block per matrix. Also writes `found`, and the NaNs after the values.
template <class T, int Threads>
__global__ void __launch_bounds__(Threads) frame_matrices(Framed<T> framed) {
  using Reduce = cub::BlockReduce<Bounds<T>, Threads>;
  __shared__ typename Reduce::TempStorage reduce;
  __shared__ Bounds<T> reduced;
  __shared__ Stage<T> stage;
  __shared__ int found;
  const auto widest = [](Bounds<T> a, Bounds<T> b) {
    return Bounds<T>{min(a.low, b.low), max(a.high, b.high)};
  };
  const auto over_block = [&](Bounds<T> mine) {
    mine = Reduce(reduce).Reduce(mine, widest);
    if (threadIdx.x == 0) reduced = mine;
    __syncthreads();
    mine = reduced;
    __syncthreads();
    return mine;
  };

  const Args<T>& args = framed.args;
  Scaled<T> matrix(args, blockIdx.x);
  T largest = 0;
#pragma unroll 4
  for (int i = threadIdx.x; i < args.n; i += Threads)
    largest = max(largest, matrix.largest_entry(i));
  largest = over_block({0, largest}).high;
  const bool finite = largest < infinity<T>;
  matrix.scale_for(finite ? largest : 0);

  Bounds<T> discs{infinity<T>, -infinity<T>};
  Row<T>* const rows = framed.rows_of(blockIdx.x);
  for (int i = threadIdx.x; i < padded_rows<T>(args.n); i += Threads) {
    if (i < args.n)
      discs = widest(
          discs, {matrix.diagonal(i) - matrix.radius(i), matrix.diagonal(i) + matrix.radius(i)});
    rows[i] = padded_row(matrix, i);
  }
  discs = over_block(discs);

  if (threadIdx.x < warp_threads) {
    Frame<T> frame(args, matrix.exponent, discs.low, discs.high);
    if (!finite) {
      frame = {};
    } else if (args.by_value) {
      restrict_to_values(args, matrix, framed.sweep(blockIdx.x, stage), frame);
    }
    if (threadIdx.x == 0) {
      framed.frames[blockIdx.x] = frame;
      args.found[blockIdx.x] = found = frame.found();
    }
  }
  __syncthreads();
  for (int i = found + threadIdx.x; i < args.capacity(); i += Threads) {
    args.values_of(blockIdx.x)[i] = not_a_number<T>;
  }
}

template <class T>
void set_up(const Framed<T>& framed, assay::cuda::Stream stream) {
  if (framed.args.n <= 256) {
    stream.launch(frame_matrices<T, 32>, {framed.args.batch, 32}, framed);
  } else {
    stream.launch(frame_matrices<T, 1024>, {framed.args.batch, 1024}, framed);
  }
}

/// Each value has 2^`lane_bits` lanes, which count at the next levels of its tree together. The
/// root is node 1, and node k has the children 2k and 2k + 1.
template <class T>
__global__ void refine_values(Framed<T> framed, int lane_bits) {
  const Args<T>& args = framed.args;
  const std::int64_t own = assay::cuda::thread_in_grid() >> lane_bits;
  const auto i = static_cast<int>(min(own, args.values.size() - 1));
  const int index = i / args.capacity();
  const int place = i % args.capacity();
  const Frame<T> frame = framed.frames[index];
  const bool refines = own == i && place < frame.found() && needs_refining(args, frame);
  const unsigned team = __ballot_sync(whole_warp, refines);
  if (!refines) return;

  const Scaled<T> matrix(args, index, frame.exponent);
  const int leader = lane() >> lane_bits << lane_bits;
  const int own_node = lane() - leader + 1;
  T& value = args.values_of(index)[place];
  Refinement<T> refinement(args, frame, value);
  while (!__all_sync(team, refinement.is_done())) {
    Refinement<T> ahead = refinement;
    for (int bit = 30 - __clz(own_node); bit >= 0; --bit) ahead.take((own_node >> bit & 1) != 0);
    __syncwarp(team);
    const unsigned below =
        __ballot_sync(team, count_up_to(matrix, ahead.point()) > frame.first + place) >> leader;
    for (int node = 1; node >> max(lane_bits, 1) == 0;) {
      const unsigned bit = below >> (node - 1) & 1;
      refinement.take(bit != 0);
      node = 2 * node + bit;
    }
  }
  if (lane() == leader) value = frame.unscaled(refinement.point());
}

/// Every search ends with this. Only the device knows whether a matrix's norm makes the tolerance a
/// small one.
template <class T>
void refine(const Framed<T>& framed, assay::cuda::Stream stream) {
  if (framed.args.tolerance == 0) return;
  const std::int64_t values = framed.args.values.size();
  const std::int64_t lanes = 1024 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount) / values;
  const int lane_bits = lanes < 4 ? 0 : std::min(std::ilogb(lanes), 5);
  stream.launch(refine_values<T>, assay::cuda::thread_per_item(values << lane_bits, 64), framed,
                lane_bits);
}

}  // namespace bisection
