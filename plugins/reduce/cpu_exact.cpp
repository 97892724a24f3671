// The correctly rounded sum on CPU threads: every number goes straight into a long accumulator.
#include "common/host_parts.hpp"
#include "common/long_accumulator.hpp"

namespace reduce {
namespace {

template <class T>
class ExactTotals {
 public:
  void add(assay::Span<const T> numbers, int components) {
    constexpr std::int64_t between_carries = 12 << 24;  // A multiple of any number of components.
    for (std::int64_t first = 0; first < numbers.size(); first += between_carries) {
      const std::int64_t end = std::min(first + between_carries, numbers.size());
      for (int c = 0; c < components; ++c) {
        for (std::int64_t i = first + c; i < end; i += components)
          each_part(numbers[i], [&](double x) { sums_[c].add(x); });
        sums_[c].carry();
      }
    }
  }

  void merge(const ExactTotals& other) {
    for (int c = 0; c < most; ++c) {
      for (int i = 0; i < LongAccumulator::limb_count; ++i)
        sums_[c].limbs[i] += other.sums_[c].limbs[i];
    }
  }

  void write(T* results, int components) {
    for (int c = 0; c < components; ++c) results[c] = sums_[c].template rounded<T>();
  }

 private:
  static constexpr int most = assay::Reduce::max_components;
  LongAccumulator sums_[most] = {};
};

struct CpuExact {
  static constexpr assay::About about{.idea = "one long accumulator per thread, rounded once",
                                      .deterministic = true,
                                      .accuracy = "exact"};

  template <Real T>
  static HostParts<assay::Sum<T>, ExactTotals<T>> reserve(
      const assay::Reduce::Args<assay::Sum<T>>& args, assay::Context& context) {
    return {args, context.workspace};
  }

  template <Real T>
  static void run(const assay::Reduce::Args<assay::Sum<T>>& args, assay::Context& context) {
    reserve(args, context).run();
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::CpuExact)
