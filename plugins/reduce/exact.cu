// The correctly rounded sum, which has the same bits in any order and on any device.
//
// Idea    As in ExBLAS (Collange et al. 2015), a thread adds to a short floating-point expansion.
//         If a batch leaves a residue, the batch and the expansion spill to a long accumulator in
//         shared memory instead. Each block adds its accumulator to the row's, and the last block
//         (common/tickets.cuh) rounds it.
// Bytes   The input is read once. Workspace: 568 bytes per result of a row that has several blocks.
// Limits  Data whose exponent range exceeds the expansion's always takes the slow path, at three
//         shared atomics per number. Each row takes at least one block.
#include "common/long_accumulator.hpp"
#include "common/tickets.cuh"

namespace reduce {
namespace {

constexpr int block_warps = block_threads / warp_threads;
constexpr int limb_count = LongAccumulator::limb_count;

__device__ void add_to_limb(std::int64_t& limb, std::int64_t amount) {
  if (amount != 0) atomicAdd(reinterpret_cast<unsigned long long*>(&limb), amount);
}

__device__ __noinline__ void spill(double x, LongAccumulator& sum) {
  LongAccumulator::split(
      x, [&](int limb, std::int64_t amount) { add_to_limb(sum.limbs[limb], amount); });
}

/// A few doubles whose exact sum is that of the numbers added, minus those that were spilled.
template <int Size>
struct Expansion {
  template <Real T, int Count>
  __device__ void add(const T (&batch)[Count], LongAccumulator& sum) {
    if constexpr (sizeof(T) == 4) {
      // A few floats nearly always add up exactly in one double.
      Expansion<1> own;
      if (own.add_if_exact(batch) && add_if_exact(own.terms)) return;
    }
    if (add_if_exact(batch)) return;
    empty_into(sum);
#pragma unroll
    for (const T number : batch) each_part(number, [&](double x) { spill(x, sum); });
  }

  /// Returns false, and adds nothing, if there would be a residue, an infinity or a NaN.
  template <Real T, int Count>
  __device__ bool add_if_exact(const T (&batch)[Count]) {
    Expansion next = *this;
    // The last term is rounded both ways. The exact sum lies between, so it is exact if they agree.
    double& upper = next.terms[Size - 1];
    double lower = upper;
#pragma unroll
    for (const T number : batch) {
      each_part(number, [&](double x) {
#pragma unroll
        for (int i = 0; i + 1 < Size; ++i) {
          const assay::DoubleDouble step = assay::two_sum(next.terms[i], x);
          next.terms[i] = step.high;
          x = step.low;
        }
        upper = __dadd_ru(upper, x);
        lower = __dadd_rd(lower, x);
      });
    }
    if (upper - lower != 0) return false;
    *this = next;
    return true;
  }

  __device__ void empty_into(LongAccumulator& sum) {
#pragma unroll
    for (double& term : terms) {
      spill(term, sum);
      term = 0;
    }
  }

  double terms[Size] = {};
};

template <class T>
using Sum = assay::Sum<T>;

template <class T>
__global__ void __launch_bounds__(block_threads, 4)
    sum_exactly(Args<Sum<T>> args, Tickets<LongAccumulator> tickets,
                Span<LongAccumulator> row_sums) {
  // There is one accumulator per warp, or one per component if there are several components.
  __shared__ LongAccumulator sums[block_warps];
  const int components = args.components;
  const Reader reader(tickets.groups, components);
  for (int i = threadIdx.x; i < block_warps * limb_count; i += block_threads)
    sums[i / limb_count].limbs[i % limb_count] = 0;
  __syncthreads();

  LongAccumulator& sum = sums[components == 1 ? warp_in_block() : reader.component];
  Expansion<sizeof(T) <= 8 ? 2 : 3> expansion;
  reader.read(args, [&](const auto& batch) { expansion.add(batch, sum); });
  // The lanes merge first, to avoid contention on the same limbs.
  for (int distance = warp_threads / 2; components == 1 && distance > 0; distance /= 2) {
    const auto other = from_above(expansion, distance);
    if (lane() < distance) expansion.add(other.terms, sum);
  }
  if (components > 1 || lane() == 0) expansion.empty_into(sum);
  __syncthreads();

  // Thread i handles limb i. Each block adds about one digit to a row's limb, so it cannot
  // overflow.
  const int limb = threadIdx.x;
  LongAccumulator* const row_sum = &row_sums[reader.row * components];
  if (limb < limb_count) {
    for (int warp = 1; components == 1 && warp < block_warps; ++warp)
      sums[0].limbs[limb] += sums[warp].limbs[limb];
    for (int c = 0; tickets.groups > 1 && c < components; ++c) {
      const std::int64_t amount = sums[c].limbs[limb];
      const std::int64_t carried = limb < LongAccumulator::digits - 1 ? amount >> 32 : 0;
      add_to_limb(row_sum[c].limbs[limb], amount - (carried << 32));
      if (carried != 0) add_to_limb(row_sum[c].limbs[limb + 1], carried);
    }
  }
  __syncthreads();
  if (tickets.groups > 1) {
    if (!__syncthreads_or(threadIdx.x == 0 && tickets.meeting(reader).take_is_last(tickets.groups)))
      return;
    for (int c = 0; limb < limb_count && c < components; ++c) {
      sums[c].limbs[limb] = row_sum[c].limbs[limb];
      row_sum[c].limbs[limb] = 0;
    }
    __syncthreads();
  }
  if (threadIdx.x < components)
    args.result[reader.row * components + threadIdx.x] = sums[threadIdx.x].rounded<T>();
}

struct Plan {
  template <class T>
  Plan(const Args<Sum<T>>& args, assay::Workspace& workspace)
      : tickets(args.rows, parts_of_a_row(args, 4), 0, workspace),
        row_sums(workspace.take<LongAccumulator>(tickets.counters.size() * args.components)) {}

  Tickets<LongAccumulator> tickets;
  Span<LongAccumulator> row_sums;
};

struct Exact {
  static constexpr assay::About about{
      .idea = "floating-point expansions and a long accumulator, rounded once",
      .deterministic = true,
      .accuracy = "exact"};

  template <Real T>
  static void supports(const Args<Sum<T>>& args, Context& /*context*/) {
    // A block's limbs have room for 2^31 additions, and one block may get all of a ragged row.
    const std::int64_t longest = args.ragged ? args.elements() : args.n;
    if (longest / parts_of_a_row(args, 4) >= 1 << 29) {
      assay::unsupported("one block could get 2^29 elements or more, needs fewer");
    }
  }

  template <Real T>
  static Plan reserve(const Args<Sum<T>>& args, Context& context) {
    return {args, context.workspace};
  }

  template <Real T>
  static void prepare(const Args<Sum<T>>& args, Context& context) {
    const Plan plan = reserve(args, context);
    Stream(context.stream).zero(plan.tickets.counters);
    Stream(context.stream).zero(plan.row_sums);
  }

  template <Real T>
  static void run(const Args<Sum<T>>& args, Context& context) {
    const Plan plan = reserve(args, context);
    Stream(context.stream)
        .launch(sum_exactly<T>, {args.rows * plan.tickets.groups, block_threads}, args,
                plan.tickets, plan.row_sums);
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::Exact)
