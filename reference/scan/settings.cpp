#include "settings.hpp"

#include "rows.hpp"

#include <assay/operation.hpp>

#include <cfloat>

namespace scan_reference {

namespace {

using assay::concat;
using assay::invalid;
using reference::count_of;
using reference::max_items;

void mark(std::vector<std::uint32_t>& marks, std::int64_t i) { marks[i / 32] |= 1U << i % 32; }

}  // namespace

Settings::Settings(const assay::Problem& given, std::uint64_t case_seed)
    : source(given.text_or("source", "buffer")),
      op(given.text_or("op", source == "counting" ? "max" : "sum")),
      exclusive(given.text_or("kind", "inclusive") == "exclusive"),
      in_place(given.text_or("output", "apart") == "in_place"),
      file(given.find_buffer("values")),
      seed(case_seed),
      offsets_file_(given.find_buffer("offsets")),
      lengths_(given.text_or("lengths", "equal")),
      values_name_(given.text_or("values", "uniform")) {
  type = is_stored() || given.has("type") ? reference::working_type(given, file, op) : ASSAY_I64;
  values = static_cast<Values>(reference::choice_index(values_names, values_name_));
  file != nullptr ? read_file(given) : read_generated_shape(given);
  if (offsets_file_ != nullptr) read_offsets(given);
  if (!is_stored() &&
      (is_segmented() || type != ASSAY_I64 || op != (source == "counting" ? "max" : "sum") ||
       in_place || file != nullptr || given.has("initial") || given.has("values"))) {
    invalid("source=", source, " is an i64 ", source == "counting" ? "max" : "sum",
            " of generated items, so only n and kind can be set with it");
  }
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
  const std::vector<std::uint32_t> starts = heads();
  reference::Wide result = 0;
  reference::Wide factor = 1;  // This is the factor of the composed map.
  for (std::int64_t i = 0; i < n; ++i) {
    if (i == 0 || Marks(starts)[i]) {
      result = static_cast<std::int64_t>(initial.value_or(0));
      factor = 1;
    }
    if (exclusive && (i + 1 == n || Marks(starts)[i + 1])) continue;
    result = op == "sum" ? result + number(i) : result * number(2 * i) + number(2 * i + 1);
    if (op == "affine") factor *= number(2 * i);
    for (const reference::Wide part : {result, factor})
      reference::require_within_i64(part, "the result up to item", i);
  }
}

std::vector<std::uint32_t> Settings::overflows() const {
  if (file == nullptr || op != "affine" || (type != ASSAY_F32 && type != ASSAY_F64)) return {};
  const double largest = type == ASSAY_F32 ? FLT_MAX : DBL_MAX;
  const auto size = [&](std::int64_t i) { return std::abs(reference::value_at(*file, i).real()); };
  const std::vector<std::uint32_t> starts = heads();
  std::vector<std::uint32_t> marks(assay::ceil_div<std::int64_t>(n, 32));
  long double factor = 1;  // These are the largest of any run of maps that ends at i.
  long double offset = 0;
  bool overflowed = false;
  for (std::int64_t i = 0; i < n; ++i) {
    if (i == 0 || Marks(starts)[i]) {
      factor = 1;
      offset = std::abs(initial.value_or(0));
      overflowed = false;
    }
    const bool before = overflowed;
    factor = std::max(factor, 1.0L) * size(2 * i);
    offset = offset * size(2 * i) + size(2 * i + 1);
    overflowed = before || std::max(factor, offset) > largest;
    if (exclusive ? before : overflowed) mark(marks, i);
  }
  return marks;
}

std::vector<std::int64_t> Settings::offsets() const {
  return offsets_file_ != nullptr
             ? reference::offsets_in(*offsets_file_)
             : reference::generated_offsets(lengths_, rows, mean_length(), assay::Random(seed, 1));
}

const std::vector<std::uint32_t>& Settings::heads() const {
  if (!is_segmented() || n == 0 || !heads_.empty()) return heads_;
  heads_.resize(assay::ceil_div<std::int64_t>(n, 32));
  if (ragged) {
    for (const std::int64_t head : offsets()) {
      if (head < n) mark(heads_, head);
    }
  } else {
    // There can be billions of rows, but every 32 of them fill the same `length` words.
    const std::int64_t length = n / rows;
    for (std::int64_t row = 0; row < std::min<std::int64_t>(rows, 32); ++row)
      mark(heads_, row * length);
    for (std::int64_t word = length; word < std::ssize(heads_); ++word)
      heads_[word] = heads_[word - length];
  }
  return heads_;
}

void Settings::read_generated_shape(const assay::Problem& given) {
  rows = count_of(given, "rows", 1);
  const std::int64_t length = count_of(given, "n", rows == 1 ? 1 << 20 : 1 << 10);
  if (1.0L * rows * length > max_items) invalid("a case can have at most 2^38 items");
  n = rows * length;
  ragged = lengths_ != "equal";
}

void Settings::read_offsets(const assay::Problem& given) {
  if (given.has("lengths")) invalid("lengths is for generated rows, and offsets were given");
  const std::vector<std::int64_t> list = offsets();
  rows = std::ssize(list) - 1;
  if (file == nullptr) n = std::min(list.back(), max_items);
  if (list.back() != n)
    invalid("offsets: the last is ", list.back(), ", but there are ", n, " items");
  ragged = true;
  if (given.integer_or("rows", rows) != rows ||
      given.integer_or("n", mean_length()) != mean_length())
    invalid("the offsets determine rows and n");
}

void Settings::read_file(const assay::Problem& given) {
  if (given.has("values") || given.has("lengths"))
    invalid("values and lengths are for generated items, and a file was given");
  const std::int64_t numbers = assay::element_count(*file);
  std::vector<std::int64_t> shape(file->shape, file->shape + file->rank);
  if (op == "affine" && numbers > 0) {
    if (shape.size() < 2 || shape.back() != 2)
      invalid("values: op=affine needs two columns, the factor and the offset");
    shape.pop_back();
  }
  std::erase(shape, 1);
  if (shape.size() > 2)
    invalid("values: got an array of ", file->rank, " axes, needs rows x n at most");
  reference::require_convertible(*file, type);
  for (std::int64_t i = 0; op == "affine" && i < numbers; ++i) {
    if (!std::isfinite(reference::value_at(*file, i).real()))
      invalid("values: row ", i / 2 + 1, " is not finite; affine maps must be finite");
  }
  n = numbers / width();
  if (offsets_file_ != nullptr) return;

  const std::int64_t file_rows = shape.size() == 2 && n > 0 ? shape[0] : 1;
  rows = count_of(given, "rows", given.integer_or("n", 0) > 0 ? n / given.integer("n") : file_rows);
  const std::int64_t length = count_of(given, "n", mean_length());
  if (1.0L * rows * length != n)
    invalid("values: ", n, " items do not make ", rows, " rows of ", length);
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
  std::string text = "n=" + assay::short_number(static_cast<double>(mean_length()));
  if (rows != 1) text += " rows=" + assay::short_number(static_cast<double>(rows));
  if (lengths_ != "equal") text += " lengths=" + lengths_;
  text += concat(" type=", reference::type_name(type), " op=", op,
                 " kind=", exclusive ? "exclusive" : "inclusive");
  if (initial) text += " initial=" + assay::short_number(*initial);
  if (in_place) text += " output=in_place";
  if (!is_stored()) return text + " source=" + source;
  return file != nullptr ? text : text + " values=" + values_name_;
}

}  // namespace scan_reference
