#include "design.hpp"

#include <assay/spread/contract.hpp>

#include <numbers>
#include <optional>
#include <utility>

namespace nufft {
namespace {

/// Returns the least size from `least` on that is even and quick to transform. FFTs of sizes with
/// many odd factors take up to four times as long.
int smooth_from(double least) {
  double best = HUGE_VAL;
  for (const int odd : {1, 3, 5, 9, 15, 25, 27, 45}) {
    double size = 2 * odd;
    while (size < least) size *= 2;
    best = std::min(best, size);
  }
  return static_cast<int>(best);
}

double roundoff_of(const Sizes& s) { return s.single ? 0x1p-24 : 0x1p-53; }

/// Rounding a point's position causes an error of its own, which grows with the modes. A kernel
/// with 40% of that error adds 8% to the total, and a wider one would be wasted.
double target_of(double tol, const Sizes& s, const double (&modes)[3]) {
  const double floor = 0.55 * roundoff_of(s) * std::hypot(modes[0], modes[1], modes[2]);
  return std::max({tol, 0.4 * floor, 4 * roundoff_of(s)});
}

/// Returns nothing if the correction would enlarge rounding errors in the grid past the target.
/// Those of spreading are largest when all the points meet in one cell.
std::optional<Kernel> kernel_for(const Sizes& s, double target, double sigma, int least_width) {
  const Kernel needed = Kernel::within(target / std::sqrt(s.dims), std::min(sigma, 2.0));
  const Kernel kernel(std::max(needed.width, least_width), needed.sigma);
  if (sigma >= 2) return Kernel(std::min(kernel.width, assay::Spread::max_width), 2);
  const double noise =
      roundoff_of(s) * (4 + (s.kind == 2 ? 0 : std::sqrt(static_cast<double>(s.count)) / 4));
  const Kernel::Gain gain = kernel.gain();
  const bool is_quiet = noise * std::pow(gain.typical, s.dims) <= 0.4 * target &&
                        noise * std::pow(gain.at_edge, s.dims) <= 16 * target;
  const bool enlarges = gain.typical > 1;
  if (kernel.width > assay::Spread::max_width || (enlarges && !is_quiet)) return std::nullopt;
  return kernel;
}

class Designer {
 public:
  Designer(double sigma, int least_width, double terms_per_cell)
      : sigma_(sigma), least_width_(least_width), terms_per_cell_(terms_per_cell) {}

  std::optional<Design> best(const Sizes& s) const {
    return s.kind == 3 ? cheapest(s, &Designer::through_modes) : cheapest(s, &Designer::on_modes);
  }

 private:
  using Method = std::optional<Design> (Designer::*)(const Sizes&, double) const;

  std::optional<Design> cheapest(const Sizes& s, Method method) const {
    if (sigma_ != 0) return (this->*method)(s, sigma_);
    std::optional<Design> found;
    for (const double sigma : {2.0, 1.75, 1.5, 1.25}) {
      if (sigma == 1.75 && s.kind != 3) continue;  // Few quick sizes lie between 1.5 and 2.
      const std::optional<Design> design = (this->*method)(s, sigma);
      if (design && (!found || cost(s, *design) < cost(s, *found))) found = design;
    }
    return found;
  }

  /// The unit is the time of one cell of the FFT.
  double cost(const Sizes& s, const Design& design) const {
    const auto gridding = [&](std::int64_t count, const Kernel& kernel) {
      const double terms = std::pow(kernel.width, s.dims) + 2 * s.dims * kernel.width;
      return static_cast<double>(count) * terms / terms_per_cell_;
    };
    const double core =
        static_cast<double>(design.fine.size()) + gridding(design.core.count, design.fine.kernel);
    return s.kind == 3 ? core + gridding(s.count, design.outer.kernel) : core;
  }

  std::optional<Design> on_modes(const Sizes& s, double sigma) const {
    Design design{.core = s};
    double modes[3] = {};
    double actual = HUGE_VAL;
    for (int axis = 0; axis < s.dims; ++axis) {
      modes[axis] = s.modes[axis];
      if (sigma * modes[axis] > 1 << 30) return std::nullopt;
      design.fine.cells[axis] = smooth_from(sigma * modes[axis]);
      actual = std::min(actual, design.fine.cells[axis] / modes[axis]);
    }
    const auto kernel = kernel_for(s, target_of(s.tol, s, modes), actual, least_width_);
    if (!kernel) return std::nullopt;
    design.fine.kernel = *kernel;
    for (int axis = 0; axis < s.dims; ++axis)
      design.fine.cells[axis] = std::max(design.fine.cells[axis], smooth_from(2 * kernel->width));
    return design;
  }

  /// The two steps share the error, and the outer correction enlarges that of the inner step.
  std::optional<Design> through_modes(const Sizes& s, double sigma) const {
    assay::Nufft::Box box = s.frequency_box;
    double modes[3] = {};
    for (int axis = 0; axis < s.dims; ++axis) {
      if (std::abs(box.centre[axis]) < 0.03 * box.radius[axis])
        box.radius[axis] += std::abs(std::exchange(box.centre[axis], 0));
      modes[axis] = 4 * (s.point_box.radius[axis] / s.period) * box.radius[axis];
    }
    const double target = target_of(s.tol, s, modes);
    const auto kernel = kernel_for(s, target / std::numbers::sqrt2, sigma, least_width_);
    if (!kernel) return std::nullopt;

    const Kernel::Gain gain = kernel->gain();
    Grid outer{*kernel};
    Sizes inner{.single = s.single,
                .kind = 2,
                .dims = s.dims,
                .count = s.frequency_count,
                .vectors = s.vectors,
                .sign = s.sign,
                .tol = target / std::max(std::numbers::sqrt2 * std::pow(gain.typical, s.dims),
                                         std::pow(gain.at_edge, s.dims) / 8),
                .period = 1};
    for (int axis = 0; axis < s.dims; ++axis) {
      // No stencil wraps round, even if rounding moves a point outwards.
      const double cells = std::max(sigma * modes[axis] + kernel->width + 1, 2.0 * kernel->width);
      outer.cells[axis] = inner.modes[axis] = 2 * static_cast<int>(std::ceil(cells / 2));
    }
    // If rounding limits the inner step, a smaller factor would enlarge that error too.
    const double inner_modes[3] = {1.0 * inner.modes[0], 1.0 * inner.modes[1],
                                   1.0 * inner.modes[2]};
    if (sigma < 2 && target_of(0, inner, inner_modes) > 0.4 * inner.tol) return std::nullopt;
    std::optional<Design> design = cheapest(inner, &Designer::on_modes);
    if (!design) return std::nullopt;
    design->outer = outer;
    design->frequency_box = box;
    return design;
  }

  double sigma_;
  int least_width_;
  double terms_per_cell_;
};

}  // namespace

Design design_for(const Sizes& sizes, double sigma, int least_width, double terms_per_cell) {
  const std::optional<Design> design = Designer(sigma, least_width, terms_per_cell).best(sizes);
  if (!design) assay::unsupported("at this upsampling factor it cannot reach tol=", sizes.tol);
  return *design;
}

}  // namespace nufft
