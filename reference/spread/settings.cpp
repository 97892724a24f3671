#include "settings.hpp"

#include "kernel_fit.hpp"

#include <assay/operation.hpp>
#include <assay/spread/contract.hpp>

#include <algorithm>
#include <numbers>

namespace spread_reference {
namespace {

using assay::concat;
using assay::invalid;
using assay::short_number;
using assay::Spread;

constexpr int default_axis_cells = 128;
constexpr double default_tolerance = 1e-6;
constexpr std::int64_t max_items = std::int64_t{1} << 40;
/// Rounding to f32 can move a point by 0.07 cells at this length, and by 0.23 at four periods from
/// the box.
constexpr int longest_f32_axis = 1 << 18;

Extents grid_in(const assay::Problem& given) {
  return given.has("grid") ? Extents("grid", given.text("grid")) : Extents();
}

}  // namespace

Settings::Settings(const assay::Problem& given)
    : Samples(given, grid_in(given).dims), grid(grid_in(given)) {
  if (!given.has("grid")) std::fill_n(grid.sides, grid.dims = dims, default_axis_cells);
  read_kernel(given);
  check_limits();
}

void Settings::read_kernel(const assay::Problem& given) {
  sigma = given.real_or("sigma", sigma);
  if (!(sigma > 1 && sigma <= 16)) invalid("sigma=", sigma, ": needs over 1, and at most 16");
  if (given.has("tol") && given.has("width")) invalid("set tol or width, not both");
  const bool direct = given.text_or("kernel", "polynomial") == "direct";

  const assay_buffer* file = given.find_buffer("kernel");
  if (file != nullptr) {
    own_table = user_table(*file);
    terms = static_cast<int>(file->shape[0]);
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
  random_table = given.text_or("kernel", "") == "random";
  own_beta_ = given.has("beta");
  if (own_beta_ && (file != nullptr || random_table))
    invalid("beta cannot be set for a kernel that is a table");
  if (file != nullptr) return;
  if (random_table) {  // Like a user's table, it is neither positive nor symmetric.
    const assay::Random random(count + grid.count(), width);
    terms = static_cast<int>(1 + random.bits(-1) % Spread::max_terms);
    return;
  }
  beta = given.real_or("beta", beta_for(width, sigma));
  if (!(beta > 0 && beta <= std::numbers::pi * width))
    invalid("beta=", beta, ": needs over 0, and at most pi times the width, which is ", width);
  if (!direct) terms = fitted_terms(width);
}

void Settings::check_limits() const {
  if (std::max(strength_count(), grid_size()) > max_items) {
    invalid("vectors=", vectors, ": that gives over 2^40 strengths or cells in total");
  }
  for (int axis = 0; axis < dims; ++axis) {
    if (grid.sides[axis] < 2 * width) {
      invalid("grid=", grid.text(), ": the ", "xyz"[axis], " axis has ", grid.sides[axis],
              " cells, and a kernel of width ", width, " needs at least ", 2 * width);
    }
    if (type == ASSAY_F32 && grid.sides[axis] > longest_f32_axis) {
      invalid("grid=", grid.text(),
              ": f32 coordinates are too coarse to place points on an axis of",
              " over 2^18 cells; set type=f64");
    }
  }
  require_summable(count);
}

std::string Settings::label() const {
  std::string text =
      concat("grid=", grid.text(), " points=", short_number(static_cast<double>(count)),
             " type=", type == ASSAY_F32 ? "f32" : "f64");
  if (vectors != 1) text += concat(" vectors=", vectors);
  text += tolerance ? " tol=" + short_number(*tolerance) : concat(" width=", width);
  if (sigma != 2) text += " sigma=" + short_number(sigma);
  if (own_beta_) text += " beta=" + short_number(beta);
  text += random_table ? " kernel=random" : terms == 0 ? " kernel=direct" : " kernel=polynomial";
  return text + label_end();
}

}  // namespace spread_reference
