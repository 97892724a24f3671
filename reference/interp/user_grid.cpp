#include "user_grid.hpp"

#include "fill.hpp"
#include "user_arrays.hpp"
#include "user_values.hpp"

namespace interp_reference {
namespace {

/// Returns 0 if nothing but the values could tell.
std::int64_t dims_in(const assay::Problem& given, const char* parameter) {
  if (given.has(parameter)) return spread_reference::Extents(parameter, given.text(parameter)).dims;
  const assay_buffer* points = given.find_buffer("points");
  return points != nullptr ? spread_reference::UserPoints(*points, 0).dims() : 0;
}

}  // namespace

UserGrid::UserGrid(const assay_buffer& array, const assay::Problem& given, const char* parameter)
    : array_(&array),
      sides_(array.shape, array.shape + array.rank),
      vectors_(given.integer_or("vectors", 1)) {
  if (array.axes == nullptr) std::ranges::reverse(sides_);
  if (!reference::is_complex(array)) {
    if (given.has(parameter)) return;
    assay::invalid(array.name,
                   ": real numbers could be cells, or their real and imaginary parts; set ",
                   parameter);
  }
  std::int64_t dims = dims_in(given, parameter);
  if (array.axes != nullptr) {
    sides_.resize(std::max<std::size_t>(sides_.size(), 3), 1);
    if (dims == 0) dims = sides_[2] > 1 ? 3 : sides_[1] > 1 ? 2 : 1;
  } else if (dims == 0) {
    dims = std::min<std::int64_t>(array.rank - (vectors_ > 1 ? 1 : 0), 3);
  }
  if (dims < 1 || dims > std::ssize(sides_))
    assay::invalid(array_->name, ": got an array of ", array.rank, " axes, needs ",
                   std::max<std::int64_t>(dims, 1));
  std::int64_t vectors = 1;
  for (std::int64_t axis = 0; axis < std::ssize(sides_); ++axis) {
    if (axis < dims) grid_ += assay::concat(axis == 0 ? "" : "x", sides_[axis]);
    if (axis >= dims) vectors *= sides_[axis];
    if (axis >= dims && axis < 3 && array.axes != nullptr && sides_[axis] > 1)
      assay::invalid(array_->name, ": BART's axis ", axis, " is for space, and the grid has ", dims,
                     " axes");
  }
  if (given.has("vectors") && vectors != vectors_)
    assay::invalid("vectors=", vectors_, ", but the ", array.name, " have ", vectors);
  vectors_ = vectors;
}

double UserGrid::validate(const spread_reference::Extents& extents, std::int32_t type) {
  const auto& cells = extents.sides;
  const std::int64_t size = assay::element_count(*array_);
  const std::int64_t wanted = vectors_ * extents.count();
  const bool is_complex = reference::is_complex(*array_);
  pairs_ = is_complex || size != wanted;
  // A real array may hold a pair as an axis of 2, or as two columns.
  const std::int64_t row = !is_complex && pairs_ ? 2 * cells[0] : cells[0];
  bool fits = size == (is_complex || !pairs_ ? wanted : 2 * wanted);
  for (int axis = 0; is_complex && axis < extents.dims; ++axis)
    fits = fits && sides_.at(axis) == cells[axis];
  if (!is_complex && sides_.size() > 1)
    fits = fits && (sides_[0] == row || sides_[0] == (pairs_ ? 2 : 1));
  if (!fits) {
    assay::invalid(array_->name, ": got ", size, " numbers in rows of ",
                   sides_.empty() ? 1 : sides_[0], ", needs ", wanted, " cells in rows of ",
                   cells[0], ", with the grid's axes in reverse order");
  }

  const double limit = type == ASSAY_F32 ? 1e24 : 1e294;  // No sum of a stencil can then overflow.
  double largest = 0;
  for (std::int64_t i = 0; i < wanted; ++i) {
    const double magnitude = std::abs((*this)[i]);
    if (!(magnitude <= limit))
      assay::invalid(array_->name, ": cell ", i + 1,
                     " (counting from 1) needs a magnitude of at most ", limit);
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

void fill_grid(const std::optional<UserGrid>& file, const spread_reference::Generator& generator,
               const assay_buffer& buffer) {
  spread_reference::fill_complex(buffer, file ? nullptr : &generator,
                                 [&](std::int64_t i) { return file.value()[i]; });
}

}  // namespace interp_reference
