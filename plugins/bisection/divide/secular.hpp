// The eigenvalues of a diagonal matrix plus rho z z^T, which are the roots of the secular function
//
//     1 / rho + the sum over i of z[i]^2 / (poles[i] - x).
//
// The poles ascend strictly, no z is 0, and rho is positive. There is one root above each pole.
// The z are what deflation has left of two unit vectors, and the matrix's norm is from 1/8 to 1.
#pragma once

#include <assay/portable.hpp>

namespace bisection::divide {

/// The divisor must be normal. A GPU's own division has a branch, which keeps the terms of a sum
/// from overlapping; this has none, and is within two units in the last place.
ASSAY_HOST_DEVICE inline double quotient(double dividend, double divisor) {
#ifdef __CUDA_ARCH__
  double inverse;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(divisor));
  const double error = fma(-divisor, inverse, 1.0);
  const double rough = dividend * inverse;
  return fma(rough, fma(error, error, error), rough);
#else
  return dividend / divisor;
#endif
}

/// A root is held as its distance from the nearer pole, so that its distance from every pole is
/// known to a few epsilons of itself.
struct Root {
  ASSAY_HOST_DEVICE double value() const { return pole + offset; }
  ASSAY_HOST_DEVICE double to(double other_pole) const { return (other_pole - pole) - offset; }

  double pole;
  double offset;
};

/// Its error is about epsilon times the terms' magnitudes, however many there are (Dekker 1971).
struct CompensatedSum {
  ASSAY_HOST_DEVICE void add(double term) {
    const double next = sum + term;
    error += (sum - next) + term;
    sum = next;
  }
  ASSAY_HOST_DEVICE double total() const { return sum + error; }

  double sum;
  double error = 0;
};

class Secular {
 public:
  ASSAY_HOST_DEVICE Secular(const double* poles, const double* z, int count, double rho)
      : poles_(poles), z_(z), count_(count), rho_(rho) {}

  /// Returns the root above pole j, accurately enough for a matrix of type T.
  template <class T>
  ASSAY_HOST_DEVICE Root root(int j) const {
    if (count_ == 1) return {poles_[0], rho_ * z_[0] * z_[0]};
    const auto [own, offset, rest] = search(j);
    const Root rough{poles_[own], offset};
    const double ratio = z_[own] / offset;
    const double slope = rest.slopes[0] + rest.slopes[1] + ratio * ratio;
    // A plain sum's rounding error is about epsilon * size * sqrt(count). That matters only where
    // the function is flat, as it is far from all the strong poles. Such a root gets a Newton step.
    if (sizeof(T) == 4 || rest.size * rest.size * count_ < slope * slope / 16) return rough;
    const double most = std::fabs(offset) / 2;
    return {rough.pole, offset - std::fmax(-most, std::fmin(careful_value(rough) / slope, most))};
  }

  /// Returns the z for which the computed roots are exact (Gu and Eisenstat 1994). Eigenvectors
  /// that are formed from it are orthogonal, however close the roots are.
  ASSAY_HOST_DEVICE double exact_z(int i, const Root* roots) const {
    double product = -roots[i].to(poles_[i]) / rho_;
    const auto factor = [&](int j) {
      return quotient(roots[j].to(poles_[i]), poles_[i] - poles_[j]);
    };
    for (int j = 0; j < i; ++j) product *= factor(j);
    for (int j = i + 1; j < count_; ++j) product *= factor(j);
    return std::copysign(std::sqrt(product), z_[i]);
  }

 private:
  static constexpr int max_iterations = 100;

  /// The function without one pole's term, and the slopes of the terms below and above that pole.
  struct Rest {
    double value;
    double size;  ///< The sum of the terms' magnitudes.
    double slopes[2];
  };

  struct Found {
    int own;  ///< The nearer pole.
    double offset;
    Rest rest;  ///< At the last point tried.
  };

  /// Each step solves a model with two poles that matches the function and its slope (Li, LAPACK
  /// Working Note 89). A bracket guards the steps.
  ASSAY_HOST_DEVICE Found search(int j) const {
    const bool is_last = j + 1 == count_;
    int own = j;
    int other = is_last ? j - 1 : j + 1;
    double far = is_last ? rho_ * squares() : (poles_[other] - poles_[j]) / 2;
    Rest rest = without(own, far);
    if (!is_last && rest.value < z_[j] * z_[j] / far) {
      // The root is in the upper half, where the two poles change their parts.
      const auto term = [&](int i, double distance) { return z_[i] * z_[i] / distance; };
      rest.value += term(j, -far) - term(other, far);
      other = j;
      own = j + 1;
      far = -far;
    }

    const double weight = z_[own] * z_[own];
    const double gap = poles_[other] - poles_[own];
    const double first_weight = z_[other] * z_[other];
    double near = 0;
    double offset =
        model_root(rest.value - first_weight / (gap - far), weight, first_weight, gap, is_last);
    const auto is_bracketed = [&](double x) {
      return far > 0 ? near < x && x <= far : far <= x && x < near;
    };
    bool lumps_near_side = false;
    double before = 0;
    for (int iteration = 0; iteration < max_iterations; ++iteration) {
      if (!is_bracketed(offset))
        offset = near == 0 ? far / 64 : std::copysign(std::sqrt(near * far), far);
      rest = without(own, offset);
      const double value = rest.value - weight / offset;
      ((value < 0) == (offset > 0) ? near : far) = offset;
      if (value * before > 0 && std::fabs(value) > std::fabs(before) / 10)
        lumps_near_side = !lumps_near_side;
      before = value;

      const double beyond = !lumps_near_side || is_last ? 0
                            : other > own               ? rest.slopes[0]
                                                        : rest.slopes[1];
      const double across = (rest.slopes[0] + rest.slopes[1] - beyond) * (gap - offset);
      const double next =
          model_root(rest.value + beyond * offset - across, weight + beyond * offset * offset,
                     across * (gap - offset), gap, is_last);
      // Convergence is quadratic, so after so small a step the error is below the rounding.
      if (std::fabs(next - offset) <= 0x1p-30 * std::fabs(offset)) return {own, next, rest};
      // Among close poles the terms cancel, and rounding hides the root before the steps are small.
      if (std::fabs(value) <= 0x1p-52 * rest.size)
        return {own, is_bracketed(next) ? next : offset, rest};
      if (std::fabs(far - near) <= 0x1p-51 * std::fabs(far)) break;
      offset = next;
    }
    return {own, far, rest};
  }

  /// Returns the function's value from compensated sums. Where only rounding has changed the length
  /// of z, the constant term makes up for that too.
  ASSAY_HOST_DEVICE double careful_value(Root at) const {
    CompensatedSum value{1 / rho_};
    CompensatedSum squares{-2};
    for (int i = 0; i < count_; ++i) {
      value.add(quotient(z_[i] * z_[i], at.to(poles_[i])));
      squares.add(z_[i] * z_[i]);
    }
    const double excess = squares.total();
    return value.total() + (std::fabs(excess) < 0x1p-36 ? excess / (2 * rho_) : 0);
  }

  ASSAY_HOST_DEVICE double squares() const {
    double sum = 0;
    for (int i = 0; i < count_; ++i) sum += z_[i] * z_[i];
    return sum * (1 + 0x1p-20);
  }

  /// Each side is summed from its far end, where the terms tend to be smallest.
  ASSAY_HOST_DEVICE Rest without(int own, double offset) const {
    const Root at{poles_[own], offset};
    double sums[2] = {};
    double slopes[2] = {};
    const auto add = [&](int i, double& sum, double& slope) {
      const double ratio = quotient(z_[i], at.to(poles_[i]));
      sum += z_[i] * ratio;
      slope += ratio * ratio;
    };
    for (int i = 0; i < own; ++i) add(i, sums[0], slopes[0]);
    for (int i = count_ - 1; i > own; --i) add(i, sums[1], slopes[1]);
    return {1 / rho_ + sums[0] + sums[1], 1 / rho_ - sums[0] + sums[1], {slopes[0], slopes[1]}};
  }

  /// Solves c - weight / t + other_weight / (gap - t) = 0, for the root between 0 and `gap`, or
  /// else for the one on the far side of 0. The result is NaN or out of range if there is none.
  ASSAY_HOST_DEVICE static double model_root(double c, double weight, double other_weight,
                                             double gap, bool is_outside) {
    const double a = c * gap + weight + other_weight;
    const double b = c * gap + other_weight - weight;
    const double root = std::sqrt(b * b + 4 * weight * other_weight) * (is_outside ? -1 : 1);
    return (a > 0) != is_outside ? 2 * weight * gap / (a + root) : (a - root) / (2 * c);
  }

  const double* poles_;
  const double* z_;
  int count_;
  double rho_;
};

}  // namespace bisection::divide
