// A case's input items, read from the user's file or generated from the seed and the index.
#pragma once

#include "draws.hpp"

#include <assay/hostile.hpp>
#include <assay/operators.hpp>

namespace scan_reference {

/// The order matches `values_names`, where the kit's hostile kinds follow.
enum class Values { uniform, whole, special, scaled };
inline constexpr const char* values_names = "uniform|whole|special|" ASSAY_HOSTILE_NAMES;

template <class Op>
struct Items {
  using Item = typename Op::Item;

  ASSAY_HOST_DEVICE Item operator()(std::int64_t i) const {
    if (given != nullptr) return given[i];
    return values >= Values::scaled ? hostile(Item{}, i) : generated(Op{}, i);
  }

  const Item* given;
  Values values;
  assay::Random random;
  std::int64_t n;

 private:
  template <class T>
  ASSAY_HOST_DEVICE T hostile(T /*zero*/, std::int64_t i, bool finite = false) const {
    const int kind = static_cast<int>(values) - static_cast<int>(Values::scaled);
    return assay::HostileValues{static_cast<assay::Hostile>(kind), random, n, finite}.at<T>(i);
  }

  /// Factors are 1 and -1, mixed with zeros and others, or are all of one size. Real ones are at
  /// most 1 in size, and real offsets are scaled down, so that nothing overflows.
  template <class T>
  ASSAY_HOST_DEVICE Item hostile(assay::Affine<T> /*zero*/, std::int64_t i) const {
    const std::uint64_t bits = assay::mix_bits(~random.bits(i));
    const std::uint64_t form = assay::mix_bits(random.bits(-2) + n);
    const auto which =
        static_cast<std::uint32_t>(bits) % static_cast<std::uint32_t>(3 + form % 4 * 100);
    T factor = std::is_integral_v<T> ? static_cast<T>(bits >> 1 << 1)
                                     : static_cast<T>(reference::signed_uniform(bits));
    if (form / 4 % 3 != 0) {
      if (which != 1)
        factor = which == 0 ? T{0} : bits >> 63 == 0 || form / 4 % 3 == 1 ? T{1} : T{-1};
    } else if constexpr (std::is_integral_v<T>) {
      factor = static_cast<T>(form >> 32 & (form % 2 == 0 ? 3 : 0xffff));
    } else {
      constexpr int octaves = sizeof(T) == 4 ? 8 : 11;
      factor = std::ldexp(form % 2 == 0 ? T{1} : factor, 1 - (1 << (form >> 32) % octaves));
    }
    const T offset = hostile(T{}, i, true);
    return {factor, std::is_integral_v<T> ? offset : static_cast<T>(offset / (1LL << 44))};
  }

  template <class T>
  ASSAY_HOST_DEVICE T generated(assay::Sum<T> /*op*/, std::int64_t i) const {
    const std::uint64_t bits = random.bits(i);
    if (std::is_integral_v<T>) return static_cast<T>(bits);
    if (values == Values::special)
      return static_cast<T>(reference::whole_or_special(bits, 1 + n / 2));
    return static_cast<T>(values == Values::whole ? reference::small_whole(bits)
                                                  : reference::signed_uniform(bits));
  }

  /// Values drift, with spikes of 2^k at probability 2^-k, so the running extreme keeps changing
  /// and comes from both near and distant items. All values lie on one side of 0, which catches a
  /// wrong identity.
  template <class T, bool Greatest>
  ASSAY_HOST_DEVICE T generated(assay::Extreme<T, Greatest> /*op*/, std::int64_t i) const {
    const std::uint64_t bits = random.bits(i);
    if constexpr (std::is_floating_point_v<T>) {
      if (values == Values::special && bits % (1 + n / 2) == 0) return NAN;
    }
    const auto spike = static_cast<std::int64_t>(bits & (0 - bits) & 0xffffff);
    const std::int64_t drift =
        n < 1 << 23
            ? i
            : static_cast<std::int64_t>(0x1p29 * static_cast<double>(i) / static_cast<double>(n));
    const std::int64_t below_zero = drift + spike - (n < 1 << 23 ? 1 << 24 : 1 << 30);
    return static_cast<T>(Greatest ? below_zero : -below_zero);
  }

  /// The factors are odd, or 1 and -1, so that every map affects all later outputs.
  template <class T>
  ASSAY_HOST_DEVICE Item generated(assay::Compose<T> /*op*/, std::int64_t i) const {
    const std::uint64_t bits = assay::mix_bits(random.bits(i));
    const T factor = std::is_integral_v<T> ? static_cast<T>(bits | 1)
                     : bits % 2 == 0       ? T{1}
                                           : T{-1};
    return {factor, generated(assay::Sum<T>{}, i)};
  }
};

}  // namespace scan_reference
