// Defines spreading in a wide type, with the rounding uncertainty of each weight and the resulting
// error bound per cell. docs/spread.md derives it. No variant shares this code.
#pragma once

#include <assay/spread/contract.hpp>

#include <cmath>
#include <limits>

namespace spread_reference {

/// What is known of a case's strengths.
struct Strengths {
  double largest;      ///< The largest magnitude, which is positive.
  bool random_phases;  ///< The phases are independent of each other and of the points.
  /// A fit's error does not shrink with the weight. In spread a strength's larger weights count in
  /// the same norm, but interp may meet a large value under a small weight alone, so there this
  /// is 1.
  double least_size = 0;
};

/// The cells along one axis that a point may reach: w, or w + 1 within rounding of a tie.
template <class Wide>
struct Reach {
  Wide u;
  Wide slack;  ///< How far rounding may move u.
  int first;   ///< The first cell, before periodic wrapping.
  int count;
};
inline constexpr int max_reach = assay::Spread::max_width + 1;

template <class Wide>
struct Weight {
  Wide value;
  double uncertainty;  ///< How far from `value` a correct variant's weight may be.
};

template <class Wide>
ASSAY_HOST_DEVICE Weight<Wide> operator*(const Weight<Wide>& a, const Weight<Wide>& b) {
  const double size_a = std::fabs(static_cast<double>(a.value));
  const double size_b = std::fabs(static_cast<double>(b.value));
  return {a.value * b.value, size_a * b.uncertainty + a.uncertainty * (size_b + b.uncertainty)};
}

/// A cell's sum, and the sums of squares of its terms' magnitudes and uncertainties. Those two are
/// in units of the largest strength.
template <class Wide>
struct Cell {
  Wide re = 0;
  Wide im = 0;
  double size_squares = 0;
  double uncertainty_squares = 0;
  double terms = 0;
};

template <class Wide>
struct Source {
  /// Returns this point's contribution to a cell.
  ASSAY_HOST_DEVICE Cell<Wide> term(const Weight<Wide>& weight) const {
    const double size =
        magnitude * (std::fabs(static_cast<double>(weight.value)) + weight.uncertainty);
    const double uncertainty = magnitude * weight.uncertainty;
    return {re * weight.value, im * weight.value, size * size, uncertainty * uncertainty, 1};
  }

  Wide re, im;
  double magnitude;
};

/// The result of comparing a grid with the reference.
struct Findings {
  double error_share = 0;  ///< Infinite for a NaN, or any error where none is allowed.
  std::int64_t wrong_cells = 0;
  std::int64_t first_wrong = std::numeric_limits<std::int64_t>::max();
  /// These sums over the grid give the relative error, and check a variant with its own fit, for
  /// which per-cell bounds are loose.
  double error_squares = 0;
  double exact_squares = 0;
  double allowed_squares = 0;  ///< Stays 0 unless the variant has its own fit.
};

template <class Wide>
class Model {
 public:
  template <class T>
  Model(const assay::Spread::Args<T>& args, Strengths strengths)
      : dims(args.dims),
        cells{args.cells[0], args.cells[1], args.cells[2]},
        width_(args.width),
        terms_(args.terms),
        beta_(args.beta),
        period_(args.period),
        // The reference's own rounding counts too, which matters where Wide is no wider than T.
        roundoff_(std::numeric_limits<T>::epsilon() / 2 +
                  static_cast<double>(std::numeric_limits<Wide>::epsilon()) / 2),
        underflow_(2 * double{std::numeric_limits<T>::min()} * (1 + strengths.largest) +
                   1e-150 * strengths.largest),
        strengths_(strengths) {
    for (std::int64_t i = 0; i < args.table.size(); ++i) table_[i] = args.table[i];
  }

  ASSAY_HOST_DEVICE Reach<Wide> reach(int axis, Wide x) const {
    const Wide turns = x / period_;
    const Wide n = cells[axis];
    const Wide u = n * (turns + Wide{0.5} - std::floor(turns + Wide{0.5}));
    const Wide slack = roundoff_ * (n * (3 * std::fabs(turns) + 3) + 4 * width_);
    const int first = first_cell(u - slack);
    return {u, slack, first, first_cell(u + slack) - first + width_};
  }

  /// Returns the weight in the i-th cell of `reach`.
  ASSAY_HOST_DEVICE Weight<Wide> weight(const Reach<Wide>& reach, int i) const {
    const int cell = reach.first + i;
    const auto slack = static_cast<double>(reach.slack);
    const Weight<Wide> exact = evaluate(first_cell(reach.u), reach.u, cell, slack);
    double uncertainty = exact.uncertainty;
    const auto allow = [&](int first, Wide u) {
      const Weight<Wide> other = evaluate(first, u, cell, slack);
      uncertainty =
          std::fmax(uncertainty,
                    std::fabs(static_cast<double>(other.value - exact.value)) + other.uncertainty);
    };
    const int last = reach.first + reach.count - width_;
    allow(reach.first, reach.u - reach.slack);
    allow(last, reach.u + reach.slack);
    if (last != reach.first) {  // The weights jump at the tie, so allow both sides.
      allow(reach.first, reach.first + half_width());
      allow(last, reach.first + half_width());
    }
    if (terms_ == 0 && std::fabs(cell - reach.u) < reach.slack)
      allow(first_cell(cell), cell);  // The peak.
    return {exact.value, uncertainty};
  }

  /// Returns the grid index of the i-th cell of `reach`.
  ASSAY_HOST_DEVICE int wrapped(int axis, const Reach<Wide>& reach, int i) const {
    const int cell = reach.first + i;
    return cell < 0 ? cell + cells[axis] : cell >= cells[axis] ? cell - cells[axis] : cell;
  }

  template <class T>
  ASSAY_HOST_DEVICE Source<Wide> source(assay::Complex<T> strength) const {
    return {strength.re, strength.im,
            std::hypot(double{strength.re}, double{strength.im}) / strengths_.largest};
  }

  /// Returns the error bound of a cell. Each weight is at most 1, and may be off by `fit_error` in
  /// addition to rounding.
  ASSAY_HOST_DEVICE double bound(const Cell<Wide>& cell, double fit_error) const {
    // A sum of k terms is at most sqrt(k) times their root sum of squares. With random phases it
    // exceeds 8 times that with a probability of the order of e^-32 (Hoeffding).
    const double root = std::sqrt(cell.terms);
    const double gain = strengths_.random_phases ? std::fmin(root, 8.0) : root;
    const double weights = gain * (std::sqrt(cell.uncertainty_squares) + root * dims * fit_error);
    const double sums = (gain * root + 8) * roundoff_ * gain * std::sqrt(cell.size_squares);
    return strengths_.largest * (weights + sums) + cell.terms * underflow_;
  }

  /// Adds cell i to the findings.
  template <class T>
  ASSAY_HOST_DEVICE void compare(std::int64_t i, const Cell<Wide>& cell, assay::Complex<T> actual,
                                 double fit_error, Findings& findings) const {
    const double error = std::hypot(static_cast<double>(actual.re - cell.re),
                                    static_cast<double>(actual.im - cell.im));
    const double share = error == 0 ? 0 : error / bound(cell, fit_error);
    findings.error_share = share >= 0 ? std::fmax(findings.error_share, share) : HUGE_VAL;
    if (!(share <= 1) && findings.wrong_cells++ == 0) findings.first_wrong = i;
    const auto re = static_cast<double>(cell.re) / strengths_.largest;
    const auto im = static_cast<double>(cell.im) / strengths_.largest;
    findings.exact_squares += re * re + im * im;
    findings.error_squares += error / strengths_.largest * (error / strengths_.largest);
    if (fit_error == 0) return;

    const double size = std::fmax(std::hypot(re, im),
                                  std::fmax(std::sqrt(cell.size_squares), strengths_.least_size));
    const double allowed = bound(cell, 0) / strengths_.largest + dims * fit_error * size;
    findings.allowed_squares += allowed * allowed;
  }

  int dims;
  int cells[3];

 private:
  ASSAY_HOST_DEVICE Wide half_width() const { return static_cast<Wide>(width_) / 2; }
  ASSAY_HOST_DEVICE int first_cell(Wide u) const {
    return static_cast<int>(std::ceil(u - half_width()));
  }

  /// Returns the weight in `cell` of a stencil that starts at `first`, and its rounding error
  /// bound. If a polynomial may turn within `slack` of u, the bound also covers how far it can then
  /// go beyond its values at two places that are `slack` apart.
  ASSAY_HOST_DEVICE Weight<Wide> evaluate(int first, Wide u, int cell, double slack) const {
    const int i = cell - first;
    if (i < 0 || i >= width_) return {0, 0};
    if (terms_ == 0) {
      const Wide q = (cell - u) / half_width();
      if (!(std::fabs(q) < 1)) return {0, 0};
      const Wide value = std::exp(beta_ * (std::sqrt(1 - q * q) - 1));
      return {value, roundoff_ * (4 * beta_ + 8) * static_cast<double>(value)};
    }
    const Wide z = 2 * (first - u) + width_ - 1;
    const auto near_z = static_cast<double>(z);
    const double step = 2 * slack;
    const double far_z = std::fmin(std::fabs(near_z) + step, 1.0);
    Wide value = 0;
    double size = 0;
    double slope = 0;
    double far[3] = {};  // Bounds within `step` of z: on the value, the slope and the curvature.
    for (int t = 0; t < terms_; ++t) {
      const double term = table_[t * width_ + i];
      slope = slope * near_z + static_cast<double>(value);
      value = value * z + term;
      size = size * std::fabs(near_z) + std::fabs(term);
      far[2] = far[2] * far_z + 2 * far[1];
      far[1] = far[1] * far_z + far[0];
      far[0] = far[0] * far_z + std::fabs(term);
    }
    const double turning = std::fabs(slope) <= far[2] * step ? far[2] * step * step / 8 : 0;
    return {value, roundoff_ * 2 * terms_ * size + turning};
  }

  int width_;
  int terms_;
  double beta_;
  double period_;
  double roundoff_;
  double underflow_;  ///< The error per term from a flush to zero, in the variant or our squares.
  Strengths strengths_;
  double table_[assay::Spread::max_terms * assay::Spread::max_width] = {};
};

}  // namespace spread_reference
