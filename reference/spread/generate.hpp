// Generates points and strengths. Each is a function of the seed and its index.
#pragma once

#include <assay/portable.hpp>
#include <assay/random.hpp>

#include <cmath>

namespace spread_reference {

/// The order matches `distribution_names`.
enum class Distribution { uniform, cluster, radial, corners, nodes, coincident };
inline constexpr const char* distribution_names = "uniform|cluster|radial|corners|nodes|coincident";

inline constexpr double two_pi = 6.283185307179586;

struct Generator {
  ASSAY_HOST_DEVICE double coordinate(int axis, std::int64_t point) const {
    return turns(axis, point) * period;
  }

  /// Magnitudes are from 1/2 to 1, so that a dropped point is always detectable. Phases are
  /// independent, which the judge relies on.
  template <class T>
  ASSAY_HOST_DEVICE assay::Complex<T> strength(std::int64_t point) const {
    const double magnitude = 0.5 + 0.5 * assay::Random(strength_seed, 3).uniform(point);
    const double phase = two_pi * assay::Random(strength_seed, 4).uniform(point);
    return {static_cast<T>(magnitude * std::cos(phase)),
            static_cast<T>(magnitude * std::sin(phase))};
  }

  Distribution distribution;
  std::uint64_t seed;
  std::uint64_t strength_seed;
  int dims;
  int cells[3];
  double period;

 private:
  /// Returns the coordinate in periods. The box runs from -1/2 to 1/2.
  ASSAY_HOST_DEVICE double turns(int axis, std::int64_t point) const {
    const assay::Random random(seed, axis);
    const double uniform = random.uniform(point);
    const std::uint64_t low_bits = random.bits(point) & 0x7ff;  // `uniform` does not use these.
    const double n = cells[axis];
    switch (distribution) {
      case Distribution::uniform: return uniform - 0.5;
      case Distribution::cluster: return 8 * uniform / n;
      case Distribution::radial: return on_spoke(axis, point);
      case Distribution::corners: {
        const double inset = low_bits / 2 % 8 == 0 ? 0 : 4 * uniform / n;
        return low_bits % 2 == 0 ? inset - 0.5 : 0.5 - inset;
      }
      case Distribution::nodes:
        return std::floor(2 * n * uniform) / (2 * n) - 0.5 + static_cast<double>(low_bits % 7) - 3;
      case Distribution::coincident: return random.uniform(0) - 0.5;
    }
    return 0;
  }

  /// Spokes pass through the centre, with one sample per cell. They are rotated by the golden ratio
  /// in 2D and by the two golden means in 3D.
  ASSAY_HOST_DEVICE double on_spoke(int axis, std::int64_t point) const {
    const int samples = cells[0];
    const std::int64_t from_centre = point % samples - samples / 2;
    const double radius = static_cast<double>(from_centre) / samples;
    if (dims == 1) return radius;

    const std::int64_t spoke = point / samples;
    const auto turned = [&](double step) {
      const double value = static_cast<double>(spoke) * step + assay::Random(seed, 0).uniform(0);
      return value - std::floor(value);
    };
    const double height = dims == 3 ? turned(0.465571231876768) : 0;
    const double angle = two_pi * turned(dims == 3 ? 0.682327803828019 : 0.309016994374947);
    if (axis == 2) return radius * height;
    return radius * std::sqrt(1 - height * height) *
           (axis == 0 ? std::cos(angle) : std::sin(angle));
  }
};

}  // namespace spread_reference
