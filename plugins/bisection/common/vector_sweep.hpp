// The sweep of minors.hpp on the CPU, with one probe per vector lane.
#pragma once

#include "minors.hpp"

#include <assay/cpu/simd.hpp>

#include <cstring>

namespace bisection {

/// Three vectors hide the latency of a multiply-add and still fit in 16 registers.
template <class T, int Bytes, int Vectors = 3>
class VectorSweep {
 public:
  static constexpr int lanes = Bytes / sizeof(T);
  static constexpr int probes_at_once = Vectors * lanes;

  explicit VectorSweep(Span<const Row<T>> rows) : rows_(rows) {}

  using Reals = assay::cpu::Vector<T, Bytes>;
  using Bits = assay::cpu::Vector<typename Minors<T>::Bits, Bytes>;

  /// Evaluates `probes_at_once` probes.
  void operator()(Probe<T>* probes) {
    T scalars[probes_at_once];
    for (int i = 0; i < probes_at_once; ++i) scalars[i] = probes[i].x;
    Reals points[Vectors];
    std::memcpy(points, scalars, sizeof points);
    run(points, [&](int v, const Lanes& done) {
      for (int i = 0; i < lanes; ++i) {
        probes[v * lanes + i].count = static_cast<int>(done.changes[i]);
        probes[v * lanes + i].log_size =
            log_size<T>(done.minor[i], static_cast<std::int32_t>(done.exponents[i]));
      }
    });
  }

  void count(const Reals (&points)[Vectors], Bits (&counts)[Vectors]) {
    run(points, [&](int v, const Lanes& done) { counts[v] = done.changes; });
  }

 private:
  using Limits = Minors<T>;
  static constexpr int sign_bit = 8 * sizeof(T) - 1;

  template <class Keep>
  void run(const Reals (&points)[Vectors], Keep keep) {
    careful_ = careful_ || !sweep<Limits::quick_rows>(points, keep);
    if (careful_) sweep<Limits::careful_rows>(points, keep);
  }

  struct Lanes {
    Reals x;
    Reals minor = Reals{} + Limits::start;
    Reals before{};
    Bits changes{};
    Bits exponents{};
    Bits lost{};

    void step(const Row<T>& row) {
      const Reals next = (row.diagonal - x) * minor - row.coupling_squared * before;
      changes += (reinterpret_cast<Bits>(next) ^ reinterpret_cast<Bits>(minor)) >> sign_bit;
      before = minor;
      minor = next;
    }

    void rescale() {
      const auto a = reinterpret_cast<Reals>(reinterpret_cast<Bits>(minor) << 1 >> 1);
      const auto b = reinterpret_cast<Reals>(reinterpret_cast<Bits>(before) << 1 >> 1);
      const Bits exponent = reinterpret_cast<Bits>(a > b ? a : b) >> Limits::fraction_bits;
      const auto factor = reinterpret_cast<Reals>((2 * Limits::bias + Limits::home - exponent)
                                                  << Limits::fraction_bits);
      minor *= factor;
      before *= factor;
      exponents += exponent - (Limits::bias + Limits::home);
      lost |= exponent - min_exponent<T>;
    }
  };

  /// Returns whether it rescaled often enough.
  template <int Rows, class Keep>
  bool sweep(const Reals (&points)[Vectors], Keep keep) const {
    Lanes vectors[Vectors];
#pragma GCC unroll 4
    for (int v = 0; v < Vectors; ++v) vectors[v].x = points[v];
    for (const Row<T>* group = rows_.begin(); group != rows_.end(); group += Rows) {
#pragma GCC unroll 4
      for (int i = 0; i < Rows; ++i) {
#pragma GCC unroll 4
        for (Lanes& vector : vectors) vector.step(group[i]);
      }
#pragma GCC unroll 4
      for (Lanes& vector : vectors) vector.rescale();
    }

    Bits lost{};
#pragma GCC unroll 4
    for (int v = 0; v < Vectors; ++v) {
      const Lanes done = vectors[v];
      keep(v, done);
      lost |= done.lost;
    }
    typename Limits::Bits any = 0;
    for (int i = 0; i < lanes; ++i) any |= lost[i];
    return any >> sign_bit == 0;
  }

  Span<const Row<T>> rows_;
  bool careful_ = false;
};

}  // namespace bisection
