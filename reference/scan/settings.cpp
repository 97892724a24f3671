#include "settings.hpp"

#include <assay/operation.hpp>

#include <cfloat>

namespace scan_reference {

using assay::concat;
using assay::invalid;

Settings::Settings(const assay::Problem& given, std::uint64_t case_seed)
    : source(given.text_or("source", "buffer")),
      op(given.text_or("op", source == "counting" ? "max" : "sum")),
      n(given.integer_or("n", 1 << 20)),
      exclusive(given.text_or("kind", "inclusive") == "exclusive"),
      in_place(given.text_or("output", "apart") == "in_place"),
      file(given.find_buffer("values")),
      seed(case_seed),
      values_name_(given.text_or("values", "uniform")) {
  type = is_stored() || given.has("type") ? reference::working_type(given, file, op) : ASSAY_I64;
  values = static_cast<Values>(reference::choice_index(values_names, values_name_));
  if (!is_stored() &&
      (type != ASSAY_I64 || op != (source == "counting" ? "max" : "sum") || in_place ||
       file != nullptr || given.has("initial") || given.has("values"))) {
    invalid("source=", source, " is an i64 ", source == "counting" ? "max" : "sum",
            " of generated items, so only n and kind can be set with it");
  }
  if (file != nullptr) read_file(given);
  if (n < 0 || n > std::int64_t{1} << 38) invalid("n=", n, ": needs 0 to 2^38");
  if (op == "affine" && values == Values::special)
    invalid("values=special cannot be used with op=affine, whose maps must be finite");
  if (given.has("initial")) read_initial(given.real("initial"));
  if (file != nullptr && type == ASSAY_I64 && !given.has("type")) require_no_overflow();
}

void Settings::require_no_overflow() const {
  if (op != "sum" && op != "affine") return;
  const auto number = [&](std::int64_t i) {
    return static_cast<std::int64_t>(reference::real_at(*file, i));
  };
  reference::Wide result = static_cast<std::int64_t>(initial.value_or(0));
  reference::Wide factor = 1;  // This is the factor of the composed map.
  for (std::int64_t i = 0; i < n - (exclusive ? 1 : 0); ++i) {
    result = op == "sum" ? result + number(i) : result * number(2 * i) + number(2 * i + 1);
    if (op == "affine") factor *= number(2 * i);
    for (const reference::Wide part : {result, factor})
      reference::require_within_i64(part, "the result up to item", i);
  }
}

std::int64_t Settings::first_overflow() const {
  if (file == nullptr || op != "affine" || (type != ASSAY_F32 && type != ASSAY_F64)) return n;
  const double largest = type == ASSAY_F32 ? FLT_MAX : DBL_MAX;
  const auto size = [&](std::int64_t i) { return std::abs(reference::value_at(*file, i).real()); };
  long double factor = 1;  // These are the largest of any run of maps that ends at i.
  long double offset = std::abs(initial.value_or(0));
  for (std::int64_t i = 0; i < n; ++i) {
    factor = std::max(factor, 1.0L) * size(2 * i);
    offset = offset * size(2 * i) + size(2 * i + 1);
    if (std::max(factor, offset) > largest) return i;
  }
  return n;
}

void Settings::read_file(const assay::Problem& given) {
  if (given.has("values")) invalid("values is for generated items, and a file was given");
  const std::int64_t numbers = assay::element_count(*file);
  const std::int64_t longest =
      file->rank == 0 ? 1 : *std::max_element(file->shape, file->shape + file->rank);
  if (op == "affine" && numbers > 0 && (file->rank != 2 || file->shape[1] != 2)) {
    invalid("values: op=affine needs two columns, the factor and the offset");
  }
  if (op != "affine" && numbers > longest)
    invalid("values: has several rows and columns, needs one row or one column");
  reference::require_convertible(*file, type);
  for (std::int64_t i = 0; op == "affine" && i < numbers; ++i) {
    if (!std::isfinite(reference::value_at(*file, i).real()))
      invalid("values: row ", i / 2 + 1, " is not finite; affine maps must be finite");
  }
  n = numbers / width();
  if (given.integer_or("n", n) != n)
    invalid("n=", given.integer("n"), ", but the file has ", n, " items");
}

void Settings::read_initial(double value) {
  const bool held = assay::visit_arithmetic(type, [&]<class T>(T /*zero*/) {
    return reference::holds<T>(value) && (!std::is_integral_v<T> || std::abs(value) < 0x1p53);
  });
  if (!held)
    invalid("initial=", value, ": needs a value that type=", reference::type_name(type),
            " holds; for an integer type, its magnitude must be under 2^53");
  initial = value;
}

Known Settings::known() const {
  const double start = initial.value_or(0);
  if (file != nullptr || std::abs(start) > 1000) return Known::nothing;
  if (values >= Values::scaled)
    return values == Values::scaled && op == "sum" && start == 0 ? Known::sums_are_exact
                                                                 : Known::nothing;
  if (values == Values::uniform)
    return std::abs(start) <= 8 ? Known::signed_uniform : Known::nothing;
  return start == std::floor(start) ? Known::sums_are_exact : Known::nothing;
}

std::string Settings::label() const {
  std::string text = concat("n=", assay::short_number(static_cast<double>(n)),
                            " type=", reference::type_name(type), " op=", op,
                            " kind=", exclusive ? "exclusive" : "inclusive");
  if (initial) text += " initial=" + assay::short_number(*initial);
  if (in_place) text += " output=in_place";
  if (!is_stored()) return text + " source=" + source;
  return file != nullptr ? text : text + " values=" + values_name_;
}

}  // namespace scan_reference
