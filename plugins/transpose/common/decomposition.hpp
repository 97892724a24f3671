// The decomposition of Catanzaro, Keller and Garland (PPoPP 2014) for a row-major m x n matrix.
//
// With c = gcd(m, n), a = m / c and b = n / c, "columns to rows" is
//   1. if c > 1, rotate column j up by floor(j / b);
//   2. within row i, move element j to ((i + floor(j / b)) mod m + j m) mod n;
//   3. rotate column j up by j, and then take row i from row (i n - floor(i / a)) mod m.
// "Rows to columns" undoes it, and so transposes an n x m matrix.
#pragma once

#include <assay/portable.hpp>

#include <boost/integer/mod_inverse.hpp>

#include <numeric>

namespace transpose {

/// Divides using a multiplication, for dividends from 0 to 2^63 - 1.
class Divisor {
 public:
  explicit Divisor(std::int64_t divisor) : value(divisor), reciprocal_(UINT64_MAX / divisor) {}

  ASSAY_HOST_DEVICE std::int64_t quotient(std::int64_t dividend) const {
    __extension__ using Wide = unsigned __int128;
    const auto low =
        static_cast<std::int64_t>(Wide{reciprocal_} * static_cast<std::uint64_t>(dividend) >> 64);
    return dividend - low * value >= value ? low + 1 : low;
  }
  ASSAY_HOST_DEVICE std::int64_t remainder(std::int64_t dividend) const {
    return dividend - quotient(dividend) * value;
  }

  std::int64_t value;

 private:
  std::uint64_t reciprocal_;
};

class Decomposition {
 public:
  /// Both sides must be positive.
  Decomposition(std::int64_t rows, std::int64_t cols)
      : m(rows),
        n(cols),
        m_(m),
        n_(n),
        c_(std::gcd(m, n)),
        a_(m / c_.value),
        b_(n / c_.value),
        inverse_(m < n ? inverse(b_.value, a_.value) : inverse(a_.value, b_.value)) {}

  ASSAY_HOST_DEVICE bool has_first_step() const { return c_.value > 1; }

  /// Step 1: how far column j goes up.
  ASSAY_HOST_DEVICE std::int64_t first_rotation(std::int64_t j) const { return b_.quotient(j); }

  /// Step 2: the column from which element (i, j) comes.
  ASSAY_HOST_DEVICE std::int64_t source_column(std::int64_t i, std::int64_t j) const {
    const std::int64_t piece = c_.remainder(j + m - i);
    const std::int64_t x = c_.quotient(n_.remainder(j + n - n_.remainder(add(i, piece))));
    // Solves y a = x (mod b). The inverse is modulo the smaller of a and b, so nothing overflows.
    const std::int64_t y =
        m < n ? a_.quotient(x + b_.value * a_.remainder((a_.value - a_.remainder(x)) * inverse_))
              : b_.remainder(x * inverse_);
    return piece * b_.value + y;
  }

  /// Step 3: how far column j goes up, and then the row from which row i comes.
  ASSAY_HOST_DEVICE std::int64_t second_rotation(std::int64_t j) const { return m_.remainder(j); }
  ASSAY_HOST_DEVICE std::int64_t source_row(std::int64_t i) const {
    return m_.remainder(i * n - a_.quotient(i));
  }

  /// The inverse of source_row, for m <= n.
  ASSAY_HOST_DEVICE std::int64_t target_row(std::int64_t i) const {
    const std::int64_t piece = c_.remainder(m - i);
    return piece * a_.value + a_.remainder(c_.quotient(i + piece) * inverse_);
  }

  /// The sum of two rows, modulo m.
  ASSAY_HOST_DEVICE std::int64_t add(std::int64_t i, std::int64_t k) const {
    return i + k < m ? i + k : i + k - m;
  }

  std::int64_t m;
  std::int64_t n;

 private:
  static std::int64_t inverse(std::int64_t x, std::int64_t modulus) {
    return modulus == 1 ? 0 : boost::integer::mod_inverse(x, modulus);
  }

  Divisor m_, n_, c_, a_, b_;
  std::int64_t inverse_;
};

/// A column step as a rotation and then a choice of rows: (i, j) comes from row(i) + rotation(j).
struct ColumnStep {
  ASSAY_HOST_DEVICE std::int64_t rotation(std::int64_t j) const {
    return first ? d.first_rotation(j) : d.second_rotation(j);
  }
  ASSAY_HOST_DEVICE std::int64_t row(std::int64_t i) const { return first ? i : d.source_row(i); }

  Decomposition d;
  bool first;
};

/// Runs the three steps, or with `Undo` their inverses from last to first.
template <bool Undo, class Columns, class Rows>
void each_step(const Decomposition& d, Columns columns, Rows rows) {
  if (Undo || d.has_first_step()) columns(ColumnStep{d, !Undo});
  rows();
  if (!Undo || d.has_first_step()) columns(ColumnStep{d, Undo});
}

/// Assigns `from` to `to`, or the reverse with `Undo`.
template <bool Undo, class T>
ASSAY_HOST_DEVICE void assign(T& to, T& from) {
  (Undo ? from : to) = Undo ? to : from;
}

}  // namespace transpose
