#include "user_matrix.hpp"

#include "user_values.hpp"

namespace bisection_reference {
namespace {

using assay::invalid;

double real_at(const assay_buffer& file, std::int64_t i) {
  return static_cast<double>(reference::real_at(file, i));
}

void require_real(const assay_buffer& file) {
  if (reference::is_complex(file)) invalid(file.name, ": is complex, needs real numbers");
  if (file.rank > 2) invalid(file.name, ": got an array of ", file.rank, " axes, needs at most 2");
  if (assay::element_count(file) == 0 && file.name != std::string_view("offdiagonal")) {
    invalid(file.name, ": has no elements");
  }
}

bool numbers_its_rows(const assay_buffer& file) {
  const double first = real_at(file, 0);
  for (std::int64_t row = 0; row < file.shape[0]; ++row) {
    if (real_at(file, 3 * row) != first + static_cast<double>(row)) return false;
  }
  return first == 0 || first == 1;
}

void require_symmetric_tridiagonal(const assay_buffer& file) {
  const std::int64_t n = file.shape[0];
  for (std::int64_t i = 0; i < n; ++i) {
    for (std::int64_t j = 0; j < i; ++j) {
      const double lower = real_at(file, i * n + j);
      const double upper = real_at(file, j * n + i);
      if (i == j + 1 ? lower == upper || std::isnan(upper) : lower == 0 && upper == 0) continue;
      invalid("matrix: a square array must be symmetric and tridiagonal, but row ", i + 1,
              ", column ", j + 1, " is ", lower, " and the transposed entry is ", upper);
    }
  }
}

/// A symmetric 2 x 2 array is a dense matrix, but can also be columns d and e with a dummy 0 in e.
bool is_dense_pair(const assay_buffer& file, const std::string& dummy) {
  if (file.shape[0] != 2 || !dummy.empty()) return file.shape[0] == 2 && dummy == "none";
  if (real_at(file, 1) != real_at(file, 2)) return false;
  const bool first = real_at(file, 1) == 0;
  const bool last = real_at(file, 3) == 0;
  if (first == last) return true;  // With both 0, the two readings agree.
  invalid(
      "matrix: a symmetric 2 x 2 array is ambiguous; set dummy=none if it is the dense matrix, ",
      "or dummy=", first ? "first" : "last", " if its columns are d and e");
}

}  // namespace

double UserMatrix::Band::at(std::int64_t matrix, std::int64_t i) const {
  return real_at(*file, first + (matrix > 0 ? matrix * file->shape[1] : 0) + i * stride);
}

UserMatrix::UserMatrix(const assay::Problem& given, std::int32_t type) {
  const assay_buffer* matrix = given.find_buffer("matrix");
  const assay_buffer* diagonal = given.find_buffer("diagonal");
  const assay_buffer* offdiagonal = given.find_buffer("offdiagonal");
  if ((diagonal == nullptr) != (matrix != nullptr) ||
      (offdiagonal == nullptr) != (matrix != nullptr)) {
    invalid("give --input FILE alone, or both --input diagonal=FILE and --input offdiagonal=FILE");
  }
  std::string dummy = given.text_or("dummy", "");
  if (matrix != nullptr) {
    read_one_file(*matrix, dummy);
  } else {
    require_real(*diagonal);
    require_real(*offdiagonal);
    const bool batched = diagonal->rank == 2 && diagonal->shape[0] > 1 && diagonal->shape[1] > 1;
    const std::int64_t batch = batched ? diagonal->shape[0] : 1;
    if (batched && (offdiagonal->rank != 2 || offdiagonal->shape[0] != batch)) {
      invalid("the diagonal file has ", batch,
              " rows, one per matrix, and the offdiagonal file needs as many");
    }
    diagonal_ = {diagonal, 0, 1, assay::element_count(*diagonal) / batch, batch};
    offdiagonal_ = {offdiagonal, 0, 1, assay::element_count(*offdiagonal) / batch, batch};
  }

  if (diagonal_.length > max_order)
    invalid("the matrix has ", diagonal_.length, " rows, needs at most 1e6");
  if (offdiagonal_.length != n() && offdiagonal_.length != n() - 1) {
    invalid("there are ", n(), " diagonal entries and ", offdiagonal_.length,
            " off-diagonal ones; needs ", n() - 1, ", or ", n(), " with a dummy 0 at one end");
  }
  require_finite(type);
  if (offdiagonal_.length == n()) drop_dummy(dummy);
}

void UserMatrix::read_one_file(const assay_buffer& file, std::string& dummy) {
  require_real(file);
  const std::int64_t rows = file.rank == 2 ? file.shape[0] : assay::element_count(file);
  const std::int64_t columns = file.rank == 2 ? file.shape[1] : 1;
  const auto bands = [&](std::int64_t diagonal, std::int64_t offdiagonal, std::int64_t stride,
                         std::int64_t length) {
    diagonal_ = {&file, diagonal, stride, length};
    offdiagonal_ = {&file, offdiagonal, stride, length};
  };
  if (columns == 2 && !is_dense_pair(file, dummy)) {
    bands(0, 1, 2, rows);
  } else if (columns == 3 && numbers_its_rows(file)) {
    bands(1, 2, 3, rows);
    if (dummy.empty() && real_at(file, 3 * rows - 1) == 0) dummy = "last";  // As in STCollection.
  } else if (rows == columns) {
    require_symmetric_tridiagonal(file);
    bands(0, 1, rows + 1, rows);
    --offdiagonal_.length;
  } else if (rows == 2 && columns > 2) {
    bands(0, columns, 1, columns);
  } else {
    invalid("matrix: got an array ", rows, " x ", columns,
            "; needs two columns (the diagonal and the off-diagonal), ",
            "three with the row's number first, or a square");
  }
}

void UserMatrix::drop_dummy(const std::string& dummy) {
  if (dummy == "none") invalid("dummy=none, but the off-diagonal is as long as the diagonal");
  bool first = true;
  bool last = true;
  bool all = true;
  for (std::int64_t matrix = 0; matrix < batch(); ++matrix) {
    first = first && offdiagonal_.at(matrix, 0) == 0;
    last = last && offdiagonal_.at(matrix, n() - 1) == 0;
    for (int i = 0; all && i < n(); ++i) all = offdiagonal_.at(matrix, i) == 0;
  }
  if (dummy.empty() && first == last && !all) {
    invalid("the off-diagonal has ", n(), " entries, as many as the diagonal, and ",
            first ? "both ends are 0, so it is ambiguous which is the dummy"
                  : "neither end is a dummy 0",
            "; set dummy=first or dummy=last to leave that one out");
  }
  if (dummy.empty() ? first : dummy == "first") offdiagonal_.first += offdiagonal_.stride;
  --offdiagonal_.length;
}

void UserMatrix::require_finite(std::int32_t type) const {
  for (const Band* band : {&diagonal_, &offdiagonal_}) {
    for (std::int64_t matrix = 0; matrix < batch(); ++matrix) {
      for (std::int64_t i = 0; i < band->length; ++i) {
        const double entry = band->at(matrix, i);
        if (std::isfinite(type == ASSAY_F32 ? static_cast<float>(entry) : entry)) continue;
        invalid("the ", band == &diagonal_ ? "diagonal" : "off-diagonal", " entry of row ", i + 1,
                batch() > 1 ? assay::concat(" of matrix ", matrix + 1) : "", " is ",
                std::isnan(entry)   ? "NaN"
                : std::isinf(entry) ? "infinite"
                                    : "too large for f32",
                " (counting from 1); entries must be finite");
      }
    }
  }
}

}  // namespace bisection_reference
