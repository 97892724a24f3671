#include "user_grid.hpp"

#include "user_arrays.hpp"
#include "user_values.hpp"

namespace interp_reference {
namespace {

/// Returns 0 if nothing but the values could tell.
std::int64_t dims_in(const assay::Problem& given) {
  if (given.has("grid"))
    return 1 +
           std::ranges::count_if(given.text("grid"), [](char c) { return c == 'x' || c == 'X'; });
  const assay_buffer* points = given.find_buffer("points");
  return points != nullptr ? spread_reference::UserPoints(*points, 0).dims() : 0;
}

}  // namespace

UserGrid::UserGrid(const assay_buffer& array, const assay::Problem& given)
    : array_(&array),
      sides_(array.shape, array.shape + array.rank),
      vectors_(given.integer_or("vectors", 1)) {
  if (array.axes == nullptr) std::ranges::reverse(sides_);
  if (!reference::is_complex(array)) {
    if (given.has("grid")) return;
    assay::invalid(
        "values: real numbers could be cells, or their real and imaginary parts; set grid");
  }
  std::int64_t dims = dims_in(given);
  if (array.axes != nullptr) {
    sides_.resize(std::max<std::size_t>(sides_.size(), 3), 1);
    if (dims == 0) dims = sides_[2] > 1 ? 3 : sides_[1] > 1 ? 2 : 1;
  } else if (dims == 0) {
    dims = std::min<std::int64_t>(array.rank - (vectors_ > 1 ? 1 : 0), 3);
  }
  if (dims < 1 || dims > std::ssize(sides_))
    assay::invalid("values: got an array of ", array.rank, " axes, needs ",
                   std::max<std::int64_t>(dims, 1));
  std::int64_t vectors = 1;
  for (std::int64_t axis = 0; axis < std::ssize(sides_); ++axis) {
    if (axis < dims) grid_ += assay::concat(axis == 0 ? "" : "x", sides_[axis]);
    if (axis >= dims) vectors *= sides_[axis];
    if (axis >= dims && axis < 3 && array.axes != nullptr && sides_[axis] > 1)
      assay::invalid("values: BART's axis ", axis, " is for space, and the grid has ", dims,
                     " axes");
  }
  if (given.has("vectors") && vectors != vectors_)
    assay::invalid("vectors=", vectors_, ", but the values have ", vectors);
  vectors_ = vectors;
}

double UserGrid::validate(const int (&cells)[3], std::int32_t type) {
  const std::int64_t size = assay::element_count(*array_);
  const std::int64_t wanted = vectors_ * cells[0] * cells[1] * cells[2];
  const bool is_complex = reference::is_complex(*array_);
  pairs_ = is_complex || size != wanted;
  // A real array may hold a pair as an axis of 2, or as two columns.
  const std::int64_t row = !is_complex && pairs_ ? 2 * cells[0] : cells[0];
  bool fits = size == (is_complex || !pairs_ ? wanted : 2 * wanted);
  for (std::size_t axis = 0; is_complex && axis < 3 && cells[axis] > 1; ++axis)
    fits = fits && sides_.at(axis) == cells[axis];
  if (!is_complex && sides_.size() > 1)
    fits = fits && (sides_[0] == row || sides_[0] == (pairs_ ? 2 : 1));
  if (!fits) {
    assay::invalid("values: got ", size, " numbers in rows of ", sides_.empty() ? 1 : sides_[0],
                   ", needs ", wanted, " cells in rows of ", cells[0],
                   ", with the grid's axes in reverse order");
  }

  const double limit = type == ASSAY_F32 ? 1e24 : 1e294;  // No sum of a stencil can then overflow.
  double largest = 0;
  for (std::int64_t i = 0; i < wanted; ++i) {
    const double magnitude = std::abs((*this)[i]);
    if (!(magnitude <= limit))
      assay::invalid("values: cell ", i + 1, " (counting from 1) needs a magnitude of at most ",
                     limit);
    largest = std::max(largest, magnitude);
  }
  return largest;
}

std::complex<double> UserGrid::operator[](std::int64_t i) const {
  std::int64_t at = i;
  if (array_->axes != nullptr) {  // The array's last axis is its fastest, and x is its first.
    at = 0;
    for (const std::int64_t side : sides_) {
      at = at * side + i % side;
      i /= side;
    }
  }
  const auto real = [&](std::int64_t k) {
    return static_cast<double>(reference::real_at(*array_, k));
  };
  return pairs_ ? std::complex(real(2 * at), real(2 * at + 1)) : real(at);
}

}  // namespace interp_reference
