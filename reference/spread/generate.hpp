// Generates points and strengths. Each is a function of the seed and its index.
#pragma once

#include <assay/portable.hpp>
#include <assay/random.hpp>

#include <cmath>

namespace spread_reference {

/// The order matches `distribution_names`.
enum class Distribution { uniform, cluster, radial, corners, nodes, coincident, edges, lattice };
inline constexpr const char* distribution_names =
    "uniform|cluster|radial|corners|nodes|coincident|edges|lattice";

/// The order matches `values_names`.
enum class Values { unit, tiny, huge, wide, sparse };
inline constexpr const char* values_names = "unit|tiny|huge|wide|sparse";

inline constexpr double two_pi = 6.283185307179586;

struct Generator {
  ASSAY_HOST_DEVICE double coordinate(int axis, std::int64_t point) const {
    const double x = turns(axis, point) * period;
    if (distribution != Distribution::edges) return x;
    // These points lie on a boundary, or one or two numbers to either side of it.
    const int steps = static_cast<int>(assay::mix_bits(random_along(axis).bits(point)) % 5) - 2;
    double moved = single ? static_cast<float>(x) : x;
    for (int i = 0; i < std::abs(steps); ++i)
      moved = single
                  ? std::nextafter(static_cast<float>(moved), static_cast<float>(steps) * HUGE_VALF)
                  : std::nextafter(moved, steps * HUGE_VAL);
    return moved;
  }

  ASSAY_HOST_DEVICE double largest_strength() const {
    if (values == Values::tiny) return single ? 0x1p-83 : 0x1p-700;
    return values != Values::huge ? 1 : single ? 0x1p70 : 0x1p700;
  }

  /// Unit magnitudes are from 1/2 to 1, so that a dropped point is always detectable. Phases are
  /// independent, which the judge relies on.
  template <class T>
  ASSAY_HOST_DEVICE assay::Complex<T> strength(std::int64_t point) const {
    const std::uint64_t bits = assay::Random(strength_seed + cells[0], 5).bits(point);
    double magnitude =
        largest_strength() * (0.5 + 0.5 * assay::Random(strength_seed, 3).uniform(point));
    if (values == Values::wide) magnitude = std::ldexp(magnitude, -static_cast<int>(bits % 60));
    if (values == Values::sparse) {  // Each part is zero half of the time.
      const auto part = [&](std::uint64_t two_bits) {
        return static_cast<T>(two_bits < 2    ? 0
                              : two_bits == 2 ? 0.7 * magnitude
                                              : -0.7 * magnitude);
      };
      return {part(bits % 4), part(bits / 4 % 4)};
    }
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
  Values values = Values::unit;
  bool single = false;  ///< True for f32.

 private:
  /// The hostile distributions vary with the grid, so that small cases do not all start alike.
  ASSAY_HOST_DEVICE assay::Random random_along(int axis) const {
    return {seed + (distribution < Distribution::corners ? 0 : cells[axis]), axis};
  }

  /// Returns the coordinate in periods. The box runs from -1/2 to 1/2.
  ASSAY_HOST_DEVICE double turns(int axis, std::int64_t point) const {
    const assay::Random random = random_along(axis);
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
      case Distribution::nodes: {  // Rounding must not take a point past the contract's 4 periods.
        const double x =
            std::floor(2 * n * uniform) / (2 * n) + static_cast<double>(low_bits % 8) - 4;
        return std::fabs(x) > 3.999 ? x - std::copysign(1.0, x) : x;
      }
      case Distribution::coincident: return random.uniform(0) - 0.5;
      case Distribution::lattice: {  // The points are in order, and neighbours share coordinates.
        const int side = 2 + cells[0] % 7;
        const std::uint64_t slowness = random.bits(0) % dims;
        std::int64_t index = point;
        for (std::uint64_t i = 0; i < slowness; ++i) index /= side;
        return (static_cast<double>(index % side) + random.uniform(-1 - point / 512)) / side - 0.5;
      }
      case Distribution::edges:  // Half are at the box's faces or centre, and half at cell
                                 // boundaries.
        return low_bits % 2 == 0
                   ? 0.5 * (static_cast<double>(low_bits / 2 % 4 == 0 ? low_bits / 8 % 15
                                                                      : 6 + low_bits / 8 % 3) -
                            7)
                   : std::floor(2 * n * uniform) / (2 * n) - 0.5;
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
