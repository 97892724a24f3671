#include "settings.hpp"

#include "user_values.hpp"

#include <assay/operation.hpp>

#include <algorithm>
#include <charconv>

namespace bisection_reference {
namespace {

using assay::concat;
using assay::invalid;
using assay::short_number;

constexpr std::int64_t max_entries = 1 << 28;

std::pair<double, double> ends_of(const std::string& name, const std::string& text) {
  const auto number = [&](std::string_view part) {
    if (part.starts_with('+')) part.remove_prefix(1);
    double value = NAN;
    if (std::from_chars(part.data(), part.data() + part.size(), value).ptr !=
            part.data() + part.size() ||
        std::isnan(value)) {
      invalid(name, "=", text, ": needs two numbers, as in ", name, "=1:10");
    }
    return value;
  };
  const std::size_t colon = std::min(text.find(':'), text.size());
  return {number(text.substr(0, colon)), number(text.substr(std::min(colon + 1, text.size())))};
}

}  // namespace

Settings::Settings(const assay::Problem& given, std::uint64_t seed)
    : tolerance(given.real_or("tol", 0)) {
  if (tolerance < 0) invalid("tol=", tolerance, ": needs 0, for full accuracy, or more");
  read_matrices(given, seed);
  read_range(given);
}

void Settings::read_matrices(const assay::Problem& given, std::uint64_t seed) {
  bool has_files = false;
  bool all_f32 = true;
  for (const char* role : {"matrix", "diagonal", "offdiagonal"}) {
    const assay_buffer* file = given.find_buffer(role);
    has_files = has_files || file != nullptr;
    all_f32 = all_f32 && (file == nullptr || file->type == ASSAY_F32);
  }
  type =
      given.text_or("type", has_files && all_f32 ? "f32" : "f64") == "f32" ? ASSAY_F32 : ASSAY_F64;
  if (has_files) user_.emplace(given, type);

  const std::int64_t order = given.integer_or("n", user_ ? user_->n() : 2048);
  const std::int64_t count = given.integer_or("batch", user_ ? user_->batch() : 1);
  if (order < 1 || order > max_order) invalid("n=", order, ": needs 1 to 1e6");
  if (count < 1 || count > max_entries / order)
    invalid("batch=", count, ": needs at least 1, and n times batch at most 2^28");
  n = static_cast<int>(order);
  batch = static_cast<int>(count);

  if (user_) {
    if (n != user_->n() || batch != user_->batch())
      invalid("the files have n=", user_->n(), " and batch=", user_->batch());
    if (given.has("matrix") || given.has("scale"))
      invalid("matrix and scale are for generated matrices, and a file was given");
    if (given.has("dummy")) matrix_label_ = " dummy=" + given.text("dummy");
    return;
  }
  if (given.has("dummy")) invalid("dummy is for files, and none was given");
  const std::string kind = given.text_or("matrix", "random");
  generator_ = {static_cast<Kind>(reference::choice_index(kind_names, kind)), n, type == ASSAY_F32,
                seed};
  scale_ = given.real_or("scale", 1);
  if (!std::isfinite(rounded(scale_ * generator_.largest())))
    invalid("scale=", scale_, ": the entries would overflow");
  matrix_label_ = " matrix=" + kind + (scale_ != 1 ? " scale=" + short_number(scale_) : "");
}

void Settings::read_range(const assay::Problem& given) {
  end = n;
  if (given.has("index") && given.has("value")) invalid("set index or value, not both");
  if (given.has("index")) {
    const auto [low, high] = ends_of("index", given.text("index"));
    if (low != std::floor(low) || high != std::floor(high) || low < 1 || high < low || high > n) {
      invalid("index=", given.text("index"),
              ": needs whole numbers with 1 <= first <= last <= n, which is ", n);
    }
    first = static_cast<int>(low) - 1;
    end = static_cast<int>(high);
    range_label_ = concat(" index=", first + 1, ":", end);
  } else if (given.has("value")) {
    const auto [low, high] = ends_of("value", given.text("value"));
    by_value = true;
    above = rounded(low);
    up_to = rounded(high);
    if (!(above < up_to))
      invalid("value=", given.text("value"), ": needs a lower end below the upper one");
    range_label_ = " value=" + short_number(low) + ":" + short_number(high);
  }
}

double Settings::diagonal(int matrix, int i) const {
  return rounded(user_ ? user_->diagonal(matrix, i) : scale_ * generator_.diagonal(matrix, i));
}

double Settings::offdiagonal(int matrix, int i) const {
  return rounded(user_ ? user_->offdiagonal(matrix, i)
                       : scale_ * generator_.offdiagonal(matrix, i));
}

std::string Settings::label() const {
  return concat("n=", short_number(n), batch > 1 ? " batch=" + short_number(batch) : "",
                " type=", type == ASSAY_F32 ? "f32" : "f64", " tol=", short_number(tolerance),
                matrix_label_, range_label_);
}

}  // namespace bisection_reference
