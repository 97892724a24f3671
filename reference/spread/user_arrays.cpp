#include "user_arrays.hpp"

#include "user_values.hpp"

#include <assay/spread/contract.hpp>

#include <cmath>

namespace spread_reference {
namespace {

using reference::is_complex;

/// Each complex element counts as two real numbers.
std::int64_t real_count(const assay_buffer& array) {
  return assay::element_count(array) * (is_complex(array) ? 2 : 1);
}

double real_at(const assay_buffer& array, std::int64_t i) {
  return static_cast<double>(reference::real_at(array, i));
}

std::string shape_of(const assay_buffer& array) {
  std::string text;
  for (int axis = 0; axis < array.rank; ++axis) {
    text += assay::concat(axis == 0 ? "" : " x ", array.shape[axis]);
  }
  return array.rank == 0 ? "of one number" : text;
}

bool holds_pairs(const assay_buffer& array) {
  return is_complex(array) || (array.rank >= 2 && array.shape[array.rank - 1] == 2);
}

/// Returns whether the lengths of zero or more leading axes multiply to `size`.
bool leads_with(const assay_buffer& array, std::int64_t size) {
  std::int64_t leading = 1;
  for (int axis = 0; axis < array.rank && leading != size; ++axis) leading *= array.shape[axis];
  return leading == size;
}

/// Whether every second real number is 0, from `first` to the end.
bool zero_from(const assay_buffer& array, std::int64_t first) {
  for (std::int64_t i = first; i < real_count(array); i += 2) {
    if (real_at(array, i) != 0) return false;
  }
  return true;
}

}  // namespace

UserPoints::UserPoints(const assay_buffer& array, int dims)
    : array_(&array),
      from_bart_(is_complex(array) && array.rank >= 2 && array.shape[0] == 3 &&
                 zero_from(array, 1)) {
  const auto fits = [&](std::int64_t n) { return dims == 0 ? n >= 1 && n <= 3 : n == dims; };
  if (assay::element_count(array) == 0 && dims != 0) {
    dims_ = dims;
  } else if (from_bart_) {
    dims_ = dims != 3 && zero_from(array, real_count(array) / 3 * 2) ? 2 : 3;
  } else if (is_complex(array)) {
    dims_ = 2;
  } else if (array.rank < 2) {
    dims_ = 1;
  } else if (fits(array.shape[array.rank - 1])) {
    dims_ = static_cast<int>(array.shape[array.rank - 1]);
  } else if (fits(array.shape[0])) {
    dims_ = static_cast<int>(array.shape[0]);
    axis_first_ = true;
  }
  if (!fits(dims_)) {
    assay::invalid(array.name, ": got ", is_complex(array) ? "a complex array " : "an array ",
                   shape_of(array), ", needs a row for each point and ",
                   dims == 0 ? "1 to 3 columns"
                             : assay::concat("a column for each axis of the ", dims, "D grid"));
  }

  count_ = real_count(array) / (from_bart_ ? 6 : dims_);
  for (std::int64_t point = 0; point < count_; ++point) {
    for (int axis = 0; axis < dims_; ++axis) {
      const double x = stored(axis, point);
      if (std::isfinite(x)) continue;
      assay::invalid(array.name, ": the ", "xyz"[axis], " coordinate of point ", point + 1, " is ",
                     std::isnan(x) ? "NaN" : "infinite",
                     " (counting from 1); coordinates must be finite");
    }
  }
}

double UserPoints::stored(int axis, std::int64_t point) const {
  if (from_bart_) return real_at(*array_, 2 * (axis * count_ + point));
  return real_at(*array_, axis_first_ ? axis * count_ + point : point * dims_ + axis);
}

double UserPoints::coordinate(int axis, std::int64_t point, double period) const {
  const double x = stored(axis, point);
  return std::abs(x) > 4 * period ? std::remainder(x, period) : x;
}

std::int64_t UserStrengths::count_in(const assay_buffer& array) {
  return real_count(array) / (holds_pairs(array) ? 2 : 1);
}

/// BART's k-space data is 1 x samples x spokes x coils, followed by other axes, such as time. The
/// trajectory has all of those other axes or none. If it has none, they index vectors, like coils.
void UserStrengths::find_coils() {
  const std::int64_t* shape = array_->shape;
  const std::int64_t size = assay::element_count(*array_);
  const std::int64_t frame = shape[1] * shape[2];
  if (count_ != size && count_ != frame && count_ != size / shape[3]) {
    assay::invalid("strengths: BART's array ", shape_of(*array_), " does not match ", count_,
                   " points; after the coils in axis 3, the trajectory needs all its axes or none");
  }
  if (vectors_ != 0 && vectors_ != size / count_)
    assay::invalid("vectors=", vectors_, ", but the strengths have ", size / count_);
  vectors_ = size / count_;
  run_ = count_ / frame;
}

void UserStrengths::find_vectors() {
  const assay_buffer& array = *array_;
  const std::int64_t size = assay::element_count(array);
  if (vectors_ == 0) {  // Real numbers could be pairs, so assume one vector.
    const bool several = is_complex(array) && array.rank > 1 && size > 0 && count_ > 0 &&
                         size % count_ == 0 &&
                         (leads_with(array, size / count_) || leads_with(array, count_));
    vectors_ = several ? size / count_ : 1;
  }
  pairs_ = is_complex(array) || size != count_ * vectors_;
  run_ = !leads_with(array, vectors_) && leads_with(array, count_) ? 1 : count_;
  if (vectors_ > 1 && is_complex(array) && array.rank > 2 && leads_with(array, vectors_) &&
      leads_with(array, count_)) {
    assay::invalid("strengths: in an array ", shape_of(array),
                   ", the first axes or the last could index the ", vectors_,
                   " vectors; save it as ", vectors_, " x ", count_);
  }
  // A text file stores a complex number as two columns, so M x 2V is V vectors.
  const bool even_rows = array.rank == 2 && array.shape[0] == count_;
  if (pairs_ &&
      (!(holds_pairs(array) || even_rows) || real_count(array) != 2 * count_ * vectors_)) {
    assay::invalid("there are ", count_, " points but ", count_in(array), " strengths (an array ",
                   shape_of(array), "); each point needs ",
                   vectors_ == 1 ? "one, unless vectors is set" : assay::concat(vectors_));
  }
}

UserStrengths::UserStrengths(const assay_buffer& array, std::int64_t count, std::int64_t vectors,
                             bool from_bart)
    : array_(&array), count_(count), vectors_(vectors) {
  const bool k_space = (from_bart || array.axes != nullptr) && is_complex(array) &&
                       array.rank >= 4 && array.shape[0] == 1 && assay::element_count(array) > 0;
  k_space ? find_coils() : find_vectors();
  for (std::int64_t i = 0; i < count * vectors_; ++i) {
    const double magnitude = std::abs((*this)[i]);
    if (!std::isfinite(magnitude)) {
      assay::invalid("strengths: strength ", i % count + 1,
                     vectors_ == 1 ? "" : assay::concat(" of vector ", i / count + 1), " is ",
                     std::isnan(magnitude) ? "NaN" : "infinite",
                     " (counting from 1); strengths must be finite");
    }
    largest_ = std::max(largest_, magnitude);
  }
}

std::complex<double> UserStrengths::operator[](std::int64_t i) const {
  const std::int64_t at = (i % count_ / run_ * vectors_ + i / count_) * run_ + i % count_ % run_;
  if (!pairs_) return real_at(*array_, at);
  return {real_at(*array_, 2 * at), real_at(*array_, 2 * at + 1)};
}

std::vector<double> user_table(const assay_buffer& array) {
  using assay::Spread;
  if (is_complex(array) || array.rank != 2 || array.shape[0] < 1 ||
      array.shape[0] > Spread::max_terms || array.shape[1] < Spread::min_width ||
      array.shape[1] > Spread::max_width) {
    assay::invalid("kernel: got an array ", shape_of(array), ", needs real numbers in 1 to ",
                   Spread::max_terms, " rows (the terms, highest power first) and ",
                   Spread::min_width, " to ", Spread::max_width, " columns (the width)");
  }
  constexpr double largest = 1e3;  // Keeps a product of three weights far from overflow.
  std::vector<double> table;
  for (std::int64_t i = 0; i < assay::element_count(array); ++i) {
    table.push_back(real_at(array, i));
    if (!(std::abs(table.back()) <= largest)) {
      assay::invalid("kernel: row ", i / array.shape[1] + 1, ", column ", i % array.shape[1] + 1,
                     " is ", table.back(), ", needs a magnitude of at most ", largest,
                     "; scale the kernel to a peak near 1");
    }
  }
  return table;
}

}  // namespace spread_reference
