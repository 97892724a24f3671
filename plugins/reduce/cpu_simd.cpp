// Each thread (common/host_parts.hpp) keeps several vector accumulators.
#include "common/host_parts.hpp"

#include <assay/cpu/simd.hpp>

namespace reduce {
namespace {

/// The hardware prefetches only within a page, so each page is prefetched in advance.
constexpr int ahead_bytes = 16 << 10;

inline void fetch(const void* from, int bytes_on) {
  __builtin_prefetch(static_cast<const char*>(from) + bytes_on, 0, 2);
}

template <class Op>
class VectorTotals {
 public:
  using T = typename Op::Item;

  VectorTotals() { std::fill(std::begin(totals_), std::end(totals_), Op::identity()); }

  void add(assay::Span<const T> numbers, int components) {
    const std::int64_t whole = numbers.size() - numbers.size() % lanes;
    if (whole > 0) {
      T by_lane[lanes];
      assay::cpu::with_simd(
          [&](auto /*bytes*/) { combine_by_lane(numbers.data(), whole, by_lane); });
      add_one_by_one(by_lane, lanes, components);
    }
    add_one_by_one(numbers.data() + whole, numbers.size() - whole, components);
  }

  void merge(const VectorTotals& other) { add_one_by_one(other.totals_, most, most); }
  void write(T* results, int components) const { std::copy_n(totals_, components, results); }

 private:
  static constexpr int most = assay::Reduce::max_components;
  /// This is a multiple of every component count, and does not depend on the vector width.
  static constexpr int lanes = 192 / sizeof(T);
  static void combine_by_lane(const T* numbers, std::int64_t count, T* results) {
    T totals[lanes];
    std::fill_n(totals, lanes, Op::identity());
    for (std::int64_t first = 0; first < count; first += lanes) {
      fetch(numbers + first, ahead_bytes);
#pragma omp simd
      for (int i = 0; i < lanes; ++i) totals[i] = Op{}(totals[i], numbers[first + i]);
    }
    std::copy_n(totals, lanes, results);
  }

  void add_one_by_one(const T* numbers, std::int64_t count, int components) {
    for (int c = 0; c < components; ++c) {
      T total = totals_[c];
      for (std::int64_t i = c; i < count; i += components) total = Op{}(total, numbers[i]);
      totals_[c] = total;
    }
  }

  T totals_[most];
};

struct CpuSimd {
  static constexpr assay::About about{.idea = "several vector accumulators per thread",
                                      .deterministic = true};

  template <class Op>
  static HostParts<Op, VectorTotals<Op>> reserve(const assay::Reduce::Args<Op>& args,
                                                 assay::Context& context) {
    return {args, context.workspace};
  }

  template <class Op>
  static void run(const assay::Reduce::Args<Op>& args, assay::Context& context) {
    for (int byte = 0; byte < ahead_bytes; byte += 256) fetch(args.values.data(), byte);
    reserve(args, context).run();
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::CpuSimd)
