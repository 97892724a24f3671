#include "size_limits.hpp"

#include <assay/operation.hpp>

namespace nufft_reference {

void require_within_limits(const assay::Nufft::Sizes& s) {
  using assay::invalid, assay::short_number;
  constexpr double max_items = 0x1p40;
  const char* type = s.single ? "f32" : "f64";
  const char* remedy = s.single ? "; use f64" : "";
  if (!(s.tol > 0 && s.tol < 1)) invalid("tol=", s.tol, ": needs 0 < tol < 1");
  if (const double least = s.single ? 1e-7 : 1e-15; s.tol < least) {
    invalid("tol=", short_number(s.tol), " is beyond the precision of ", type, ", which reaches ",
            short_number(least), " at best", remedy);
  }
  if (s.sign != 1 && s.sign != -1) invalid("sign=", s.sign, ": needs 1 or -1");

  const char* what = s.kind == 3 ? "the ranges of the points and frequencies need " : "there are ";
  double modes = s.vectors;
  for (int axis = 0; axis < s.dims; ++axis) {
    const double along = equivalent_modes(s, axis);
    // At this length, rounding a point to f32 turns the highest mode's phase by a hundredth.
    if (const int bits = s.single ? 17 : 28; !(along <= std::ldexp(1, bits) + 2)) {
      invalid(what, short_number(std::floor(along)), " modes along ", "xyz"[axis], ", and ", type,
              " resolves at most 2^", bits, remedy);
    }
    modes *= along;
  }
  if (modes > max_items / 16)
    invalid(what, short_number(std::floor(modes)), " modes in all, and the limit is 2^36");
  if (static_cast<double>(std::max(s.count, s.frequency_count)) * s.vectors > max_items)
    invalid("vectors=", s.vectors, ": that gives over 2^40 values in total");
}

void set_interval(assay::Nufft::Box& box, int axis, double least, double most) {
  const double centre = least / 2 + most / 2;
  box.centre[axis] = centre;
  box.radius[axis] = std::max(most - centre, centre - least);
}

}  // namespace nufft_reference
