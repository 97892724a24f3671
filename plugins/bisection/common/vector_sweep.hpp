// The sweep of minors.hpp on the CPU, with one probe per vector lane.
#pragma once

#include "minors.hpp"

#include <assay/cpu/simd.hpp>

namespace bisection {

/// This many vectors hide the latency of a multiply-add and still fit in 16 registers.
inline constexpr int sweep_vectors = 3;

template <class T, int Bytes>
class VectorSweep {
 public:
  static constexpr int lanes = Bytes / sizeof(T);
  static constexpr int probes_at_once = sweep_vectors * lanes;

  explicit VectorSweep(Span<const Row<T>> rows) : rows_(rows) {}

  /// Evaluates `probes_at_once` probes.
  void operator()(Probe<T>* probes) {
    careful_ = careful_ || !sweep<Limits::quick_rows>(probes);
    if (careful_) sweep<Limits::careful_rows>(probes);
  }

 private:
  using Limits = Minors<T>;
  using Reals = assay::cpu::Vector<T, Bytes>;
  using Bits = assay::cpu::Vector<typename Limits::Bits, Bytes>;
  static constexpr int sign_bit = 8 * sizeof(T) - 1;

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
  template <int Rows>
  bool sweep(Probe<T>* probes) const {
    Lanes vectors[sweep_vectors];
    for (int i = 0; i < probes_at_once; ++i) vectors[i / lanes].x[i % lanes] = probes[i].x;
    for (const Row<T>* group = rows_.begin(); group != rows_.end(); group += Rows) {
#pragma GCC unroll 4
      for (int i = 0; i < Rows; ++i) {
#pragma GCC unroll 4
        for (Lanes& vector : vectors) vector.step(group[i]);
      }
#pragma GCC unroll 4
      for (Lanes& vector : vectors) vector.rescale();
    }

    bool sound = true;
    for (int v = 0; v < sweep_vectors; ++v) {
      const Lanes done = vectors[v];
      for (int i = 0; i < lanes; ++i) {
        probes[v * lanes + i].count = static_cast<int>(done.changes[i]);
        probes[v * lanes + i].log_size =
            log_size<T>(done.minor[i], static_cast<std::int32_t>(done.exponents[i]));
        sound = sound && done.lost[i] >> sign_bit == 0;
      }
    }
    return sound;
  }

  Span<const Row<T>> rows_;
  bool careful_ = false;
};

}  // namespace bisection
