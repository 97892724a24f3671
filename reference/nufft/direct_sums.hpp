// The terms of the sums that judge a transform, in host or device code. No variant shares them.
#pragma once

#include <assay/nufft/contract.hpp>
#include <assay/random.hpp>

namespace nufft_reference {

/// Two reals that are summed side by side.
using Pair = assay::Complex<double>;

/// The results that are compared with direct sums: all of them, or one from each of `drawn` equal
/// stretches. A few landmarks follow those, where a variant most often goes wrong.
struct Sampling {
  static constexpr int landmarks = 3;

  ASSAY_HOST_DEVICE std::int64_t count() const { return drawn == size ? size : drawn + landmarks; }
  ASSAY_HOST_DEVICE std::int64_t result(std::int64_t sample) const {
    if (sample >= drawn) return (size - 1) * (sample - drawn) / (landmarks - 1);
    const std::int64_t first = size * sample / drawn;
    const auto stretch = static_cast<std::uint64_t>(size * (sample + 1) / drawn - first);
    return first + static_cast<std::int64_t>(assay::Random(seed, 11).bits(sample) % stretch);
  }

  std::int64_t size;   ///< The results of all the vectors.
  std::int64_t drawn;  ///< At most 2^20.
  std::uint64_t seed;
};

/// Term i of a sampled result's Fourier sum, in units of `largest`.
template <class T>
struct FourierTerm {
  ASSAY_HOST_DEVICE auto of(std::int64_t sample) const {
    const std::int64_t flat = sampling.result(sample);
    const std::int64_t own = flat % args.outputs();
    const assay::Complex<T>* input = args.input.data() + flat / args.outputs() * args.inputs();
    return [this, own, input](std::int64_t i) {
      const std::int64_t point = args.kind == 2 ? own : i;
      std::int64_t k = args.kind == 2 ? i : own;
      double turns = 0;
      for (int axis = 0; axis < args.dims; k /= args.modes[axis++]) {
        const double frequency = args.kind == 3
                                     ? double{args.frequencies[axis * args.frequency_count + k]}
                                     : args.mode(axis, static_cast<int>(k % args.modes[axis]));
        turns += part_turn(frequency, args.points[axis * args.count + point]);
      }
      const double angle = args.sign * 6.283185307179586 * (turns - std::rint(turns));
      const double cos = std::cos(angle);
      const double sin = std::sin(angle);
      const double re = input[i].re / largest;
      const double im = input[i].im / largest;
      return Pair{re * cos - im * sin, re * sin + im * cos};
    };
  }

  /// Returns frequency * x / period, less whole turns. It is formed in twice a double's precision,
  /// so that its error does not grow with the frequency.
  ASSAY_HOST_DEVICE double part_turn(double frequency, double x) const {
    const double high = x / args.period;
    const double low = std::fma(-high, args.period, x) / args.period;
    const double product = std::fma(frequency, high, 0.0);
    return product - std::rint(product) + (std::fma(frequency, high, -product) + frequency * low);
  }

  assay::Nufft::Args<T> args;
  Sampling sampling;
  double largest;
};

/// The squared magnitude of an element of one vector, and 1 if it is not finite or is over `limit`.
/// Both are in units of `largest`.
template <class T>
struct SizeTerm {
  ASSAY_HOST_DEVICE auto of(std::int64_t vector) const {
    return [this, vector](std::int64_t i) {
      const double re = values[vector * length + i].re / largest;
      const double im = values[vector * length + i].im / largest;
      const double square = re * re + im * im;
      return square <= limit * limit ? Pair{square, 0} : Pair{0, 1};
    };
  }

  const assay::Complex<T>* values;
  std::int64_t length;
  double largest;
  double limit;
};

/// A sampled result itself, as a sum of one term.
template <class T>
struct ResultTerm {
  ASSAY_HOST_DEVICE auto of(std::int64_t sample) const {
    const assay::Complex<T> value = results[sampling.result(sample)];
    return [=, unit = largest](std::int64_t) { return Pair{value.re / unit, value.im / unit}; };
  }

  const assay::Complex<T>* results;
  Sampling sampling;
  double largest;
};

}  // namespace nufft_reference
