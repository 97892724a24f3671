// Sums one array without a final pass: one atomic add to the result per block.
//
// Idea    The result must be initialised first. An extra warp in each block takes a ticket from an
//         atomic counter. The holder of the launch's first ticket initialises the result and
//         signals that, while the other warps are still loading. The counters keep rising across
//         launches, so nothing is ever reset.
// Bytes   The input once. Workspace: two counters.
// Limits  One row of one component, with the result in device memory. The low bits of an f64 sum
//         vary. f32 is unsupported, because its atomic addition flushes subnormals to zero.
#include "common/one_array.cuh"

#include <concepts>

namespace reduce {
namespace {

template <class T>
concept AddsAtomically = std::integral<T> || std::same_as<T, double>;

struct Counters {
  alignas(128) std::uint64_t tickets;
  alignas(128) std::uint64_t launches_set;
};

template <class T>
__global__ void __launch_bounds__(block_threads + warp_threads)
    add_to_result(CutArray<T> array, Counters* counters, T* result) {
  using Op = assay::Sum<T>;
  using Counter = cuda::atomic_ref<std::uint64_t, cuda::thread_scope_device>;
  constexpr int warps = block_threads / warp_threads;
  __shared__ T totals[warps];
  if (warp_in_block() < warps) {
    const T total = warp_reduce(array.template combine_packs<Op>(gridDim.x), Op{});
    if (lane() == 0) totals[warp_in_block()] = total;
  } else if (lane() == 0) {
    const Counter launches_set(counters->launches_set);
    const std::uint64_t ticket =
        Counter(counters->tickets).fetch_add(1, cuda::memory_order_relaxed);
    const std::uint64_t launch = ticket / gridDim.x;
    if (ticket == launch * gridDim.x) {
      T ends = 0;
      for (int i = 0; i < Pack<T>::size - 1; ++i)
        ends = Op{}(ends, array.template combine_ends<Op>(i));
      *result = ends;
      launches_set.store(launch + 1, cuda::memory_order_release);
    } else {
      while (launches_set.load(cuda::memory_order_acquire) <= launch) {
      }
    }
  }
  __syncthreads();

  if (warp_in_block() < warps) return;
  const T total = warp_reduce<warps>(totals[lane() % warps], Op{});
  using Atomic = std::conditional_t<std::is_same_v<T, std::int64_t>, unsigned long long, T>;
  if (lane() == 0) atomicAdd(reinterpret_cast<Atomic*>(result), static_cast<Atomic>(total));
}

struct AtomicSum {
  static constexpr assay::About about{.idea = "one atomic add to the result per block"};

  template <AddsAtomically T>
  static void supports(const Args<assay::Sum<T>>& args, Context& /*context*/) {
    if (args.result.size() != 1)
      assay::unsupported("got ", args.result.size(), " results, needs 1");
    if (args.result_on_host) assay::unsupported("needs the result in device memory");
  }

  template <AddsAtomically T>
  static Span<Counters> reserve(const Args<assay::Sum<T>>& /*args*/, Context& context) {
    return context.workspace.take<Counters>(1);
  }

  template <AddsAtomically T>
  static void prepare(const Args<assay::Sum<T>>& args, Context& context) {
    Stream(context.stream).zero(reserve(args, context));
  }

  template <AddsAtomically T>
  static void run(const Args<assay::Sum<T>>& args, Context& context) {
    Stream(context.stream)
        .launch(add_to_result<T>, {readers_of(args, 7), block_threads + warp_threads},
                CutArray(args.values), reserve(args, context).data(), args.result.data());
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::AtomicSum)
