// Transpose: replaces a dense rows x cols matrix by its cols x rows transpose, in the same memory
// and the same layout. Elements are moved as bits. Either side may be 0.
//
// In C: the one buffer is matrix, whose shape is that of the result; the one scalar is
// may_hold_nan.
#pragma once

#include <assay/portable.hpp>
#include <assay/problem.hpp>

namespace assay {

struct Transpose {
  static constexpr const char* name = "transpose";

  template <class T>
  struct Args {
    /// Returns false if no element moves, as in a matrix with one row or one column.
    bool moves() const { return rows > 1 && cols > 1; }

    std::int64_t rows;
    std::int64_t cols;
    bool column_major;
    /// The input's shape as a row-major matrix. For column-major input, rows and cols are swapped.
    std::int64_t height;
    std::int64_t width;

    std::int32_t type;  ///< The element type, such as ASSAY_F32.
    bool may_hold_nan;  ///< This matters to a library that transposes with arithmetic.
    Span<T> matrix;
  };

  /// Calls `visitor` with the Args of an unsigned integer of the element's size, or of Bits128.
  template <class Visitor>
  static decltype(auto) visit(const Problem& problem, Visitor visitor) {
    const assay_buffer& matrix = problem.buffer("matrix");
    const bool column_major = matrix.column_major != 0;
    return visit_bits(element_bytes(matrix.type), [&]<class T>(T /*zero*/) {
      return visitor(Args<T>{.rows = matrix.shape[1],
                             .cols = matrix.shape[0],
                             .column_major = column_major,
                             .height = matrix.shape[column_major ? 0 : 1],
                             .width = matrix.shape[column_major ? 1 : 0],
                             .type = matrix.type,
                             .may_hold_nan = problem.integer("may_hold_nan") != 0,
                             .matrix = {static_cast<T*>(matrix.data), element_count(matrix)}});
    });
  }
};

}  // namespace assay
