#include "settings.hpp"

#include "kernel_fit.hpp"
#include "user_values.hpp"

#include <assay/operation.hpp>
#include <assay/spread/contract.hpp>

#include <algorithm>
#include <charconv>

namespace spread_reference {
namespace {

using assay::concat;
using assay::invalid;
using assay::short_number;
using assay::Spread;

constexpr int default_axis_cells = 128;
constexpr std::int64_t default_points = 1'000'000;
constexpr double default_tolerance = 1e-6;
constexpr std::int64_t max_items = std::int64_t{1} << 40;
constexpr int max_vectors = 1 << 16;
constexpr int longest_axis = 1 << 30;
/// Rounding to f32 can move a point by 0.07 cells at this length, and by 0.23 at four periods from
/// the box.
constexpr int longest_f32_axis = 1 << 18;

/// Parses a size such as "512" or "2^9". Returns 0 for anything else.
std::int64_t axis_cells(std::string_view text) {
  const bool power = text.starts_with("2^");
  if (power) text.remove_prefix(2);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return 0;
  if (power) value = std::exp2(value);
  return value >= 1 && value == std::floor(value) ? static_cast<std::int64_t>(std::min(value, 1e18))
                                                  : 0;
}

}  // namespace

Settings::Settings(const assay::Problem& given) {
  read_type(given);
  if (given.has("grid")) read_grid(given.text("grid"));
  read_vectors(given);
  read_points(given);
  if (!given.has("grid")) std::fill_n(cells, dims, default_axis_cells);
  read_kernel(given);
  check_limits();
}

void Settings::read_type(const assay::Problem& given) {
  for (const char* role : {"points", "strengths"}) {
    const assay_buffer* file = given.find_buffer(role);
    if (file != nullptr && file->type != ASSAY_F32 && file->type != ASSAY_C64) type = ASSAY_F64;
  }
  if (given.has("type")) type = given.text("type") == "f32" ? ASSAY_F32 : ASSAY_F64;
}

void Settings::read_grid(const std::string& text) {
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("xX", begin), text.size());
    const std::int64_t n = axis_cells(std::string_view(text).substr(begin, end - begin));
    if (n == 0 || dims == 3) {
      invalid("grid=", text, ": needs 1 to 3 positive whole numbers, as in 512x512x512");
    }
    if (n > longest_axis) invalid("grid=", text, ": an axis can have at most 2^30 cells");
    cells[dims++] = static_cast<int>(n);
    begin = end + 1;
  }
  if (1.0 * cells[0] * cells[1] * cells[2] > max_items) {
    invalid("grid=", text, ": a grid can have at most 2^40 cells");
  }
}

void Settings::read_vectors(const assay::Problem& given) {
  const std::int64_t asked = given.integer_or("vectors", 1);
  if (asked < 1 || asked > max_vectors) invalid("vectors=", asked, ": needs 1 to ", max_vectors);
  vectors = static_cast<int>(asked);
}

void Settings::read_points(const assay::Problem& given) {
  period = given.real_or("period", two_pi);
  if (!(period >= 1e-30 && period <= 1e30)) invalid("period=", period, ": needs 1e-30 to 1e30");

  const assay_buffer* strengths_file = given.find_buffer("strengths");
  if (const assay_buffer* file = given.find_buffer("points")) {
    points.emplace(*file, dims);
    dims = points->dims();
    count = points->count();
    if (given.integer_or("points", count) != count) {
      invalid("points=", given.integer("points"), ", but the points file has ", count);
    }
    if (points->from_bart() && !given.has("period")) {
      invalid(
          "points: a BART trajectory is measured in cells of k-space; set period to the image's ",
          "size, as in period=256");
    }
    if (given.has("distribution")) {
      invalid("distribution is for generated points, and a points file was given");
    }
  } else {
    if (dims == 0) dims = 3;
    count = given.integer_or("points", strengths_file != nullptr
                                           ? UserStrengths::count_in(*strengths_file) / vectors
                                           : default_points);
    if (count < 0 || count > max_items) invalid("points=", count, ": needs 0 to 2^40");
    distribution_name_ = given.text_or("distribution", distribution_name_);
    distribution =
        static_cast<Distribution>(reference::choice_index(distribution_names, distribution_name_));
  }
  if (given.has("values") && (points || strengths_file != nullptr))
    invalid("values is for generated strengths, and a file was given");
  values_name_ = given.text_or("values", values_name_);
  values = static_cast<Values>(reference::choice_index(values_names, values_name_));
  if (strengths_file == nullptr) return;
  strengths.emplace(*strengths_file, count, given.has("vectors") ? vectors : 0,
                    points && points->from_bart());
  if (strengths->vectors() > max_vectors)
    invalid("strengths: got ", strengths->vectors(), " vectors, needs at most ", max_vectors);
  vectors = static_cast<int>(strengths->vectors());
}

void Settings::read_kernel(const assay::Problem& given) {
  sigma = given.real_or("sigma", sigma);
  if (!(sigma > 1 && sigma <= 16)) invalid("sigma=", sigma, ": needs over 1, and at most 16");
  if (given.has("tol") && given.has("width")) invalid("set tol or width, not both");
  const bool direct = given.text_or("kernel", "polynomial") == "direct";

  const assay_buffer* file = given.find_buffer("kernel");
  own_table_ = file != nullptr;
  if (own_table_) {
    table = user_table(*file);
    width = static_cast<int>(file->shape[1]);
    if (given.text_or("kernel", "polynomial") != "polynomial" || given.has("tol") ||
        given.integer_or("width", width) != width) {
      invalid("the kernel file is a polynomial of width ", width,
              ", so tol, another width and kernel=direct cannot be set");
    }
  } else if (given.has("width")) {
    const std::int64_t asked = given.integer("width");
    if (asked < Spread::min_width || asked > Spread::max_width) {
      invalid("width=", asked, ": needs ", Spread::min_width, " to ", Spread::max_width);
    }
    width = static_cast<int>(asked);
  } else {
    tolerance = given.real_or("tol", default_tolerance);
    if (!(*tolerance > 0 && *tolerance < 1)) invalid("tol=", *tolerance, ": needs 0 < tol < 1");
    width = width_for(*tolerance, sigma);
    if (width > Spread::max_width) {
      invalid("tol=", short_number(*tolerance), " at sigma=", sigma, " needs a kernel ", width,
              " cells wide, and the widest is ", Spread::max_width);
    }
  }
  if (own_table_) return;
  random_table = given.text_or("kernel", "") == "random";
  if (random_table) {  // Like a user's table, it is neither positive nor symmetric.
    const assay::Random random(count + cell_count(), width);
    table.resize((1 + random.bits(-1) % Spread::max_terms) * width);
    return;
  }
  beta = beta_for(width, sigma);
  if (!direct) table = fit_kernel(width, beta);
}

void Settings::check_limits() const {
  if (std::max(strength_count(), grid_size()) > max_items) {
    invalid("vectors=", vectors, ": that gives over 2^40 strengths or cells in total");
  }
  for (int axis = 0; axis < dims; ++axis) {
    if (cells[axis] < 2 * width) {
      invalid("grid=", grid_text(), ": the ", "xyz"[axis], " axis has ", cells[axis],
              " cells, and a kernel of width ", width, " needs at least ", 2 * width);
    }
    if (type == ASSAY_F32 && cells[axis] > longest_f32_axis) {
      invalid("grid=", grid_text(),
              ": f32 coordinates are too coarse to place points on an axis of",
              " over 2^18 cells; set type=f64");
    }
  }
  if (values == Values::huge && count > 1 << 23)
    invalid("values=huge: over 2^23 points could overflow the grid's type");
  const double limit = type == ASSAY_F32 ? 1e28 : 1e298;
  if (strengths && strengths->largest() * static_cast<double>(count) > limit) {
    invalid("strengths: ", count, " values of up to ", strengths->largest(),
            " could overflow the grid's type; their product must be at most ", limit);
  }
}

std::string Settings::grid_text() const {
  std::string text;
  for (int axis = 0; axis < dims; ++axis) text += concat(axis == 0 ? "" : "x", cells[axis]);
  return text;
}

std::string Settings::label() const {
  std::string text =
      concat("grid=", grid_text(), " points=", short_number(static_cast<double>(count)),
             " type=", type == ASSAY_F32 ? "f32" : "f64");
  if (vectors != 1) text += concat(" vectors=", vectors);
  text += tolerance ? " tol=" + short_number(*tolerance) : concat(" width=", width);
  if (sigma != 2) text += " sigma=" + short_number(sigma);
  text += random_table ? " kernel=random" : table.empty() ? " kernel=direct" : " kernel=polynomial";
  if (!points) text += " distribution=" + distribution_name_;
  if (values != Values::unit) text += " values=" + values_name_;
  if (period != two_pi) text += " period=" + short_number(period);
  return text;
}

}  // namespace spread_reference
