#include "settings.hpp"

#include "user_values.hpp"

#include <assay/operation.hpp>

namespace transpose_reference {
namespace {

using assay::concat;
using assay::invalid;

constexpr std::int64_t max_elements = std::int64_t{1} << 40;

/// Returns the bits of a real number or of a complex one's part, or 0 for a type of whole numbers.
std::uint64_t infinity_of(std::int32_t type) {
  switch (type) {
    case ASSAY_F16: return 0x7c00;
    case ASSAY_BF16: return 0x7f80;
    case ASSAY_F32:
    case ASSAY_C64: return 0x7f80'0000;
    case ASSAY_F64:
    case ASSAY_C128: return 0x7ff0'0000'0000'0000;
    default: return 0;
  }
}

}  // namespace

Settings::Settings(const assay::Problem& given)
    : rows(given.integer_or("rows", 1000)),
      cols(given.integer_or("cols", 1500)),
      batch(given.integer_or("batch", 1)),
      column_major(given.text_or("layout", "row").starts_with("col")),
      values(given.text_or("values", "finite")),
      file(given.find_buffer("matrix")) {
  type = reference::chosen_type(given, file);
  if (file != nullptr) {
    read_file(given);
  } else if (infinity_of(type) != 0) {
    may_hold_nan = values == "any" || values == "few";
  } else {
    values = values == "few" || values == "infinite" ? "few" : "finite";
  }

  for (const auto& [name, side] :
       {std::pair("rows", rows), std::pair("cols", cols), std::pair("batch", batch)}) {
    if (side < 0 || side > max_elements) invalid(name, "=", side, ": needs 0 to 2^40");
  }
  if (rows > 0 && cols > max_elements / rows) {
    invalid("rows=", rows, " cols=", cols, ": a matrix can have at most 2^40 elements");
  }
  if (batch > 0 && rows * cols > max_elements / batch)
    invalid("batch=", batch, ": a batch can have at most 2^40 elements in all");
}

void Settings::read_file(const assay::Problem& given) {
  if (given.has("values")) invalid("values is for a generated matrix, and a file was given");
  std::vector<std::int64_t> shape(file->shape, file->shape + file->rank);
  const std::size_t most_axes = batch != 1 ? 3 : 2;
  for (auto axis = std::ssize(shape) - 1; axis >= 0 && shape.size() > most_axes; --axis) {
    if (shape[axis] == 1) shape.erase(shape.begin() + axis);
  }
  if (shape.size() > 3)
    invalid("matrix: got an array of ", shape.size(), " axes, needs 2, or 3 for a batch");
  if (shape.size() > 1) {
    batch = shape.size() == 3 ? shape[0] : 1;
    shape.erase(shape.begin(), shape.end() - 2);
    if (given.integer_or("batch", batch) != batch)
      invalid("the file is a batch of ", batch, ", so batch must match it");
  }
  if (batch != 1 && column_major) invalid("layout=column: a batch from a file is row-major");
  const std::int64_t size = assay::element_count(*file);
  if (shape.size() == 2) {
    rows = shape[0];
    cols = shape[1];
    if (given.integer_or("rows", rows) != rows || given.integer_or("cols", cols) != cols) {
      invalid("the file's matrix is ", rows, " x ", cols, ", so rows and cols must match it");
    }
  } else if (!given.has("rows") || !given.has("cols") || 1.0L * batch * rows * cols != size) {
    invalid("matrix: got a flat array of ", size,
            " values; set rows, cols and any batch so that their product matches");
  }
  reference::require_convertible(*file, type);
  for (std::int64_t i = 0; i < size && !may_hold_nan; ++i) {
    may_hold_nan = std::isnan(std::abs(reference::value_at(*file, i)));
  }
}

std::string Settings::label() const {
  const auto number = [](std::int64_t side) {
    return assay::short_number(static_cast<double>(side));
  };
  return concat("rows=", number(rows), " cols=", number(cols),
                batch != 1 ? " batch=" + number(batch) : "", " type=", reference::type_name(type),
                " layout=", column_major ? "column" : "row",
                values != "finite" ? " values=" + values : "");
}

Pattern Settings::pattern(std::uint64_t seed) const {
  return {.seed = seed,
          .finite = values == "finite" && infinity_of(type) != 0,
          .height = column_major ? cols : rows,
          .width = column_major ? rows : cols,
          .few_patterns = values == "few" || values == "infinite",
          .infinity = values == "infinite" ? infinity_of(type) : 0,
          .is_c64 = type == ASSAY_C64};
}

}  // namespace transpose_reference
