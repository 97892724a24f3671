#include "settings.hpp"

#include "rows.hpp"

#include <assay/operation.hpp>
#include <assay/reduce/contract.hpp>

namespace reduce_reference {
namespace {

using assay::concat;
using assay::invalid;
using reference::count_of;
using reference::max_items;

int components_of(std::int64_t count) {
  if (count < 1 || count > assay::Reduce::max_components)
    invalid("an element has ", count, " components, needs 1 to 4");
  return static_cast<int>(count);
}

}  // namespace

Settings::Settings(const assay::Problem& given, std::uint64_t seed)
    : op(given.text_or("op", "sum")),
      double_double(given.text_or("type", "") == "dd"),
      result_on_host(given.text_or("result", "device") == "host"),
      file(given.find_buffer("values")),
      generator{Values::uniform, assay::Random(seed, 0), 0, 1},
      offsets_file_(given.find_buffer("offsets")),
      values_name_(given.text_or("values", "uniform")) {
  type = double_double ? ASSAY_F64 : reference::working_type(given, file, op);
  if (file != nullptr) {
    read_file_shape(given);
  } else {
    read_generated_shape(given);
  }
  if (offsets_file_ != nullptr) read_offsets(given);
  if (rows * components > max_items) invalid("a case can have at most 2^38 results");
  if (file != nullptr && type == ASSAY_I64 && op == "sum" && !given.has("type"))
    require_no_overflow();
  generator.values = static_cast<Values>(reference::choice_index(values_names, values_name_));
  generator.count = elements * components;
  generator.components = components;
  if (given.has("condition")) read_condition(given);
}

void Settings::require_no_overflow() const {
  const std::vector<std::int64_t> starts = ragged ? offsets() : std::vector<std::int64_t>{};
  const auto start = [&](std::int64_t row) {
    return (ragged ? starts[row] : row * n) * components;
  };
  for (std::int64_t row = 0; row < rows && elements > 0; ++row) {
    for (int component = 0; component < components; ++component) {
      reference::Wide sum = 0;
      for (std::int64_t i = start(row) + component; i < start(row + 1); i += components)
        sum += number<std::int64_t>(i);
      reference::require_within_i64(sum, "the sum of row", row);
    }
  }
}

void Settings::read_condition(const assay::Problem& given) {
  generator.values = Values::conditioned;
  generator.condition = given.real("condition");
  if (!(generator.condition >= 2 && generator.condition <= 1e36))
    invalid("condition=", generator.condition, ": needs 2 to 1e36");
  if (file != nullptr || given.has("values"))
    invalid("condition determines the values, so neither values nor a file can be given");
  if (rows != 1 || components != 1 || n < 1000 || op != "sum" || double_double ||
      (type != ASSAY_F32 && type != ASSAY_F64)) {
    invalid("condition is for one f32 or f64 sum of at least 1000 numbers");
  }
}

void Settings::read_generated_shape(const assay::Problem& given) {
  components = components_of(given.integer_or("components", 1));
  rows = count_of(given, "rows", 1);
  n = count_of(given, "n", rows == 1 ? 1 << 20 : 1 << 10);
  if (1.0L * rows * n * components > max_items) invalid("a case can have at most 2^38 numbers");
  elements = rows * n;
  lengths_ = given.text_or("lengths", "equal");
  ragged = lengths_ != "equal";
}

void Settings::read_file_shape(const assay::Problem& given) {
  if (given.has("values") || given.has("lengths"))
    invalid("values and lengths are for generated data, and a file was given");
  const bool complex = reference::is_complex(*file);
  if (complex && op != "sum") invalid("values: complex numbers have no ", op);
  std::vector<std::int64_t> shape(file->shape, file->shape + file->rank);
  if (complex) shape.push_back(2);
  const std::int64_t numbers = assay::element_count(*file) * (complex ? 2 : 1);

  const bool last_axis_is_components =
      complex || shape.size() == 3 ||
      (shape.size() == 2 && offsets_file_ != nullptr && shape[0] > 1);
  components =
      components_of(given.integer_or("components", last_axis_is_components ? shape.back() : 1));
  if (!shape.empty() && shape.back() == components) shape.pop_back();
  if (shape.size() > 2)
    invalid("values: got an array of ", file->rank, " axes, needs rows x n x components at most");
  if (numbers % components != 0)
    invalid("values: ", numbers, " numbers do not make elements of ", components, " components");
  elements = numbers / components;
  reference::require_convertible(*file, !complex            ? type
                                        : type == ASSAY_F32 ? ASSAY_C64
                                                            : ASSAY_C128);
  if (complex && type != ASSAY_F32 && type != ASSAY_F64)
    invalid("values: complex numbers need a floating-point type");
  if (offsets_file_ != nullptr) return;

  const std::int64_t file_rows = shape.size() == 2 && shape[1] != 1 ? shape[0] : 1;
  rows = count_of(
      given, "rows",
      given.has("n") ? elements / std::max<std::int64_t>(given.integer("n"), 1) : file_rows);
  n = count_of(given, "n", rows > 0 ? elements / rows : 0);
  if (1.0L * rows * n != elements)
    invalid("values: ", elements, " elements do not make ", rows, " rows of ", n);
}

void Settings::read_offsets(const assay::Problem& given) {
  if (given.has("lengths")) invalid("lengths is for generated rows, and offsets were given");
  const std::vector<std::int64_t> list = offsets();
  rows = std::ssize(list) - 1;
  if (file == nullptr) elements = std::min(list.back(), max_items / components);
  if (list.back() != elements)
    invalid("offsets: the last is ", list.back(), ", but there are ", elements, " elements");
  ragged = true;
  n = rows > 0 ? assay::ceil_div(elements, rows) : 0;
  if (given.integer_or("rows", rows) != rows || given.integer_or("n", n) != n)
    invalid("the offsets determine rows and n");
}

std::vector<std::int64_t> Settings::offsets() const {
  return offsets_file_ != nullptr
             ? reference::offsets_in(*offsets_file_)
             : reference::generated_offsets(lengths_, rows, n, generator.random);
}

std::string Settings::label() const {
  const auto number = [](std::int64_t count) {
    return assay::short_number(static_cast<double>(count));
  };
  std::string text = "n=" + number(n);
  if (rows != 1 || file != nullptr) text += " rows=" + number(rows);
  if (ragged && offsets_file_ == nullptr) text += " lengths=" + lengths_;
  if (components != 1 || file != nullptr) text += concat(" components=", components);
  text += concat(" type=", double_double ? "dd" : reference::type_name(type), " op=", op);
  if (generator.values == Values::conditioned) {
    text += " condition=" + assay::short_number(generator.condition);
  } else if (file == nullptr) {
    text += " values=" + values_name_;
  }
  return result_on_host ? text + " result=host" : text;
}

}  // namespace reduce_reference
