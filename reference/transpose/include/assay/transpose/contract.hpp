// Transpose: replaces a dense rows x cols matrix by its cols x rows transpose, in the same memory
// and the same layout. Elements are moved as bits. Either side may be 0.
//
// With the extension `batch` there are any number of such matrices, each directly after the last.
//
// In C: the one buffer is matrix, whose shape is that of the result. A batch adds an axis, which is
// the first, or the last if the buffer is column-major. The scalars are may_hold_nan and batch.
#pragma once

#include <assay/portable.hpp>
#include <assay/problem.hpp>

namespace assay {

struct Transpose {
  static constexpr const char* name = "transpose";
  static constexpr const char* batch = "batch";  ///< For About::extensions.

  template <class T>
  struct Args {
    /// Returns false if no element moves, as in a matrix with one row or one column.
    bool moves() const { return rows > 1 && cols > 1 && batch > 0; }

    /// Returns the arguments for one matrix of the batch.
    Args one(std::int64_t index) const {
      Args single = *this;
      single.batch = 1;
      single.matrix = {matrix.data() + index * rows * cols, rows * cols};
      return single;
    }

    std::int64_t rows;
    std::int64_t cols;
    bool column_major;
    /// The input's shape as a row-major matrix. For column-major input, rows and cols are swapped.
    std::int64_t height;
    std::int64_t width;

    std::int32_t type;  ///< The element type, such as ASSAY_F32.
    bool may_hold_nan;  ///< This matters to a library that transposes with arithmetic.
    Span<T> matrix;     ///< All the matrices.
    std::int64_t batch = 1;
  };

  /// Adds the buffer and the scalars, and returns the buffer.
  static assay_buffer& describe(ProblemBuilder& problem, std::int64_t rows, std::int64_t cols,
                                std::int64_t count, bool column_major, std::int32_t type,
                                bool may_hold_nan) {
    problem.add_integer("may_hold_nan", may_hold_nan ? 1 : 0);
    problem.add_integer("batch", count);
    std::vector<std::int64_t> shape{cols, rows};
    if (count != 1) {
      shape.insert(column_major ? shape.end() : shape.begin(), count);
      problem.add_text("extension", batch);
    }
    assay_buffer& matrix = problem.add_buffer("matrix", type, ASSAY_IN_OUT, shape);
    matrix.column_major = column_major ? 1 : 0;
    return matrix;
  }

  /// Calls `visitor` with the Args of an unsigned integer of the element's size, or of Bits128.
  template <class Visitor>
  static decltype(auto) visit(const Problem& problem, Visitor visitor) {
    const assay_buffer& matrix = problem.buffer("matrix");
    const bool column_major = matrix.column_major != 0;
    const std::int64_t* sides = matrix.shape + (matrix.rank == 3 && !column_major ? 1 : 0);
    return visit_bits(element_bytes(matrix.type), [&]<class T>(T /*zero*/) {
      return visitor(Args<T>{.rows = sides[1],
                             .cols = sides[0],
                             .column_major = column_major,
                             .height = sides[column_major ? 0 : 1],
                             .width = sides[column_major ? 1 : 0],
                             .type = matrix.type,
                             .may_hold_nan = problem.integer("may_hold_nan") != 0,
                             .matrix = {static_cast<T*>(matrix.data), element_count(matrix)},
                             .batch = problem.integer_or("batch", 1)});
    });
  }
};

}  // namespace assay
