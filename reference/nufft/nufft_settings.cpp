#include "nufft_settings.hpp"

#include "user_values.hpp"

#include <assay/operation.hpp>

#include <utility>

namespace nufft_reference {
namespace {

using assay::concat;
using assay::invalid;
using assay::short_number;
using spread_reference::UserPoints;

constexpr int default_axis_modes = 64;

/// Returns the kind, and refuses whatever belongs to another.
int kind_of(const assay::Problem& given) {
  const auto has_file = [&](const char* role) { return given.find_buffer(role) != nullptr; };
  const std::int64_t kind = given.integer_or("kind", has_file("coefficients")  ? 2
                                                     : has_file("frequencies") ? 3
                                                                               : 1);
  if (kind < 1 || kind > 3) invalid("kind=", kind, ": needs 1, 2 or 3");
  for (const auto& [role, fits] : {std::pair("strengths", kind != 2),
                                   {"coefficients", kind == 2},
                                   {"frequencies", kind == 3},
                                   {"bounds", kind == 3}}) {
    if (has_file(role) && !fits) invalid("a transform of kind=", kind, " takes no ", role);
  }
  if (given.has("frequencies") && kind != 3) invalid("frequencies is for kind=3");
  if (kind == 3 && given.text_or("order", "centred") != "centred")
    invalid("order is for the modes of kinds 1 and 2");
  return static_cast<int>(kind);
}

std::optional<interp_reference::UserGrid> coefficients_in(const assay::Problem& given) {
  const assay_buffer* file = given.find_buffer("coefficients");
  if (file == nullptr) return std::nullopt;
  if (given.has("values")) invalid("values is for generated coefficients, and a file was given");
  return interp_reference::UserGrid(*file, given, "modes");
}

/// The dimension is 0 if only the points can tell it.
spread_reference::Extents band_of(const assay::Problem& given,
                                  const std::optional<interp_reference::UserGrid>& coefficients) {
  if (given.has("modes")) return {"modes", given.text("modes")};
  if (coefficients) return {"modes", coefficients->grid()};
  spread_reference::Extents band;
  if (const assay_buffer* bounds = given.find_buffer("bounds")) {
    if (bounds->rank != 2 || bounds->shape[0] != 4 || bounds->shape[1] < 1 ||
        bounds->shape[1] > 3 || reference::is_complex(*bounds))
      invalid("bounds: needs 4 rows of real numbers, and a column for each of 1 to 3 axes");
    band.dims = static_cast<int>(bounds->shape[1]);
  } else if (const assay_buffer* file = given.find_buffer("frequencies");
             file != nullptr && given.find_buffer("points") == nullptr) {
    band.dims = UserPoints(*file, 0).dims();
  }
  return band;
}

/// The axes move by different amounts, so that no mix-up of them goes unseen. In some shapes only
/// one axis moves, or only the points or the frequencies, since a kernel may skip centred data.
double share_of_shift(const Sizes& sizes, bool of_points, int axis) {
  const std::uint64_t form = assay::mix_bits(sizes.count + 1000 * sizes.frequency_count);
  const bool axis_moves = form % 2 == 0 || std::cmp_equal(form / 8 % sizes.dims, axis);
  if (!axis_moves || (sizes.kind == 3 && form / 2 % 4 == (of_points ? 0 : 1))) return 0;
  return axis == 1 ? -0.5 : axis == 2 ? 0.25 : 1;
}

std::pair<double, double> range_of(const UserPoints& points, int axis) {
  if (points.count() == 0) return {0, 0};
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (std::int64_t point = 0; point < points.count(); ++point) {
    least = std::min(least, points.stored(axis, point));
    most = std::max(most, points.stored(axis, point));
  }
  return {least, most};
}

}  // namespace

Settings::Settings(const assay::Problem& given)
    : sizes{.kind = kind_of(given)},
      coefficients(coefficients_in(given)),
      band(band_of(given, coefficients)),
      samples(given, band.dims) {
  if (!given.has("modes") && !coefficients) {
    band.dims = samples.dims;
    std::fill_n(band.sides, band.dims, default_axis_modes);
  }
  if (coefficients) samples.set_vectors("coefficients", coefficients->vectors());
  sizes.single = samples.type == ASSAY_F32;
  sizes.dims = band.dims;
  sizes.count = samples.count;
  sizes.vectors = samples.vectors;
  sizes.sign = static_cast<int>(std::clamp<std::int64_t>(given.integer_or("sign", 1), -99, 99));
  sizes.fft_order = given.text_or("order", "centred") == "fft";
  sizes.tol = given.real_or("tol", 1e-6);
  sizes.period = samples.period;
  shift = given.real_or("shift", 0);
  if (!(std::abs(shift) <= 100)) invalid("shift=", shift, ": needs -100 to 100");
  if (sizes.kind == 3) {
    read_frequencies(given);
    read_boxes(given);
  } else {
    if (given.has("shift") && samples.points)
      invalid("shift is for generated points, and a file was given");
    std::copy_n(band.sides, 3, sizes.modes);
    for (int axis = 0; axis < sizes.dims; ++axis)
      point_box.centre[axis] = shift * sizes.period * share_of_shift(sizes, true, axis);
  }
  require_within_limits(sizes);

  samples.require_summable(sizes.inputs());
  if (samples.strengths) largest_given = samples.strengths->largest();
  if (coefficients) largest_given = coefficients->validate(band, samples.type);
  if (largest_given == 0) largest_given = 1;
  if (largest_given * static_cast<double>(sizes.inputs()) > (sizes.single ? 1e30 : 1e300))
    invalid("coefficients: values of up to ", largest_given, " could overflow the result's type");

  using enum spread_reference::Distribution;
  farthest_turns = samples.distribution == nodes || samples.distribution == edges ? 4 : 0.5;
  for (int axis = 0; samples.points && axis < sizes.dims; ++axis) {
    const auto [least, most] = range_of(*samples.points, axis);
    farthest_turns = std::clamp(std::max(-least, most) / sizes.period, farthest_turns, 4.0);
  }
}

void Settings::read_frequencies(const assay::Problem& given) {
  if (const assay_buffer* file = given.find_buffer("frequencies"))
    frequencies.emplace(*file, sizes.dims);
  const std::int64_t implied = frequencies ? frequencies->count() : sizes.count;
  sizes.frequency_count = given.integer_or("frequencies", implied);
  if (frequencies && sizes.frequency_count != implied)
    invalid("frequencies=", sizes.frequency_count, ", but the frequencies file has ", implied);
  if (sizes.frequency_count < 0 || sizes.frequency_count > std::int64_t{1} << 40)
    invalid("frequencies=", sizes.frequency_count, ": needs 0 to 2^40");
}

void Settings::read_boxes(const assay::Problem& given) {
  const assay_buffer* bounds = given.find_buffer("bounds");
  has_bounds_ = bounds != nullptr;
  for (const char* name : {"modes", "shift"}) {
    if (given.has(name) && (has_bounds_ || frequencies))
      invalid(name, " is for generated frequencies, and a file was given");
  }

  const double roundoff = sizes.single ? 0x1p-23 : 0x1p-52;
  const auto read = [&](const char* role, const std::optional<UserPoints>& file, std::int64_t row,
                        int axis, double width, Box& exact, Box& rounded) {
    const double centre = shift * width * share_of_shift(sizes, row == 0, axis);
    auto [least, most] =
        file ? range_of(*file, axis) : std::pair(centre - width / 2, centre + width / 2);
    if (has_bounds_) {
      const auto bound = [&](std::int64_t side) {
        return static_cast<double>(reference::real_at(*bounds, (row + side) * sizes.dims + axis));
      };
      if (!(bound(0) <= bound(1)) || (file && (least < bound(0) || most > bound(1))))
        invalid("bounds: ", bound(0), " to ", bound(1), " does not hold the ", role, " along ",
                "xyz"[axis]);
      least = bound(0);
      most = bound(1);
    }
    const double farthest = std::max(-least, most);
    if (!(farthest <= (sizes.single ? 1e37 : 1e300)))
      invalid(role, ": a coordinate of ", farthest, " is beyond the range of the type");
    set_interval(exact, axis, least, most);
    set_interval(rounded, axis, least - roundoff * farthest, most + roundoff * farthest);
  };
  for (int axis = 0; axis < sizes.dims; ++axis) {
    read("points", samples.points, 0, axis, sizes.period, point_box, sizes.point_box);
    read("frequencies", frequencies, 2, axis, band.sides[axis], frequency_box, sizes.frequency_box);
  }
}

std::string Settings::label() const {
  std::string text = concat("kind=", sizes.kind);
  if (!has_bounds_ && !frequencies) text += " modes=" + band.text();
  text += " points=" + short_number(static_cast<double>(sizes.count));
  if (sizes.kind == 3 && sizes.frequency_count != sizes.count)
    text += " frequencies=" + short_number(static_cast<double>(sizes.frequency_count));
  text += sizes.single ? " type=f32" : " type=f64";
  if (sizes.vectors != 1) text += concat(" vectors=", sizes.vectors);
  text += " tol=" + short_number(sizes.tol);
  if (sizes.sign != 1) text += " sign=-1";
  if (sizes.fft_order) text += " order=fft";
  if (shift != 0) text += " shift=" + short_number(shift);
  return text + samples.label_end();
}

}  // namespace nufft_reference
