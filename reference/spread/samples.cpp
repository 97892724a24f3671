#include "samples.hpp"

#include "fill.hpp"
#include "user_values.hpp"

namespace spread_reference {
namespace {

using assay::invalid;

constexpr std::int64_t default_points = 1'000'000;
constexpr int max_vectors = 1 << 16;

}  // namespace

Samples::Samples(const assay::Problem& given, int grid_dims) : dims(grid_dims) {
  for (const char* role : {"points", "strengths", "coefficients", "frequencies"}) {
    const assay_buffer* file = given.find_buffer(role);
    if (file != nullptr && file->type != ASSAY_F32 && file->type != ASSAY_C64) type = ASSAY_F64;
  }
  if (given.has("type")) type = given.text("type") == "f32" ? ASSAY_F32 : ASSAY_F64;
  const std::int64_t asked = given.integer_or("vectors", 1);
  if (asked < 1 || asked > max_vectors) invalid("vectors=", asked, ": needs 1 to ", max_vectors);
  vectors = static_cast<int>(asked);
  read_points(given);
}

void Samples::read_points(const assay::Problem& given) {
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
    if (count < 0 || count > std::int64_t{1} << 40) invalid("points=", count, ": needs 0 to 2^40");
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
  set_vectors("strengths", strengths->vectors());
}

void Samples::set_vectors(const char* role, std::int64_t found) {
  if (found > max_vectors) invalid(role, ": got ", found, " vectors, needs at most ", max_vectors);
  vectors = static_cast<int>(found);
}

void Samples::require_summable(std::int64_t terms) const {
  if (values == Values::huge && terms > 1 << 23)
    invalid("values=huge: a sum of over 2^23 terms could overflow its type");
  const double limit = type == ASSAY_F32 ? 1e28 : 1e298;
  if (strengths && strengths->largest() * static_cast<double>(terms) > limit) {
    invalid("strengths: ", terms, " values of up to ", strengths->largest(),
            " could overflow the grid's type; their product must be at most ", limit);
  }
}

std::string Samples::label_end() const {
  std::string text = points ? "" : " distribution=" + distribution_name_;
  if (values != Values::unit) text += " values=" + values_name_;
  if (period != two_pi) text += " period=" + assay::short_number(period);
  return text;
}

Generator Samples::generator(assay::Seeds seeds, const Extents& grid) const {
  return {distribution,
          seeds.plan,
          seeds.run,
          dims,
          {grid.sides[0], grid.sides[1], grid.sides[2]},
          period,
          values,
          type == ASSAY_F32};
}

void Samples::fill_strengths(const Generator& generator, const assay_buffer& buffer) const {
  fill_complex(buffer, points || strengths ? nullptr : &generator,
               [&](std::int64_t i) { return strengths ? (*strengths)[i] : 1; });
}

}  // namespace spread_reference
