// Interp: the adjoint of spread. The result at each of M points is the sum, over the cells that the
// point reaches, of the cell's value times the point's weight there. <assay/spread/contract.hpp>
// defines those cells and weights. The values are finite.
//
// Several grids can share the points. Each has its own vector of results.
//
// In C: the buffers are points, kernel, values, result; the scalars are width, beta, period. The
// values have the shape of spread's grid, and the result (vectors, M), or (M) for one vector.
#pragma once

#include <assay/spread/contract.hpp>

namespace assay {

struct Interp {
  static constexpr const char* name = "interp";

  template <class T>
  struct Args {
    ASSAY_HOST_DEVICE const Complex<T>* values_of(int vector) const {
      return values.data() + vector * (values.size() / spread.vectors);
    }
    ASSAY_HOST_DEVICE Complex<T>* result_of(int vector) const {
      return result.data() + vector * spread.count;
    }

    /// The points, the kernel and the sizes. Its strengths and its grid are empty.
    Spread::Args<T> spread;
    Span<const Complex<T>> values;  ///< The vectors' grids are stored consecutively.
    Span<Complex<T>> result;        ///< The vectors are stored consecutively.
  };

  template <class T>
  static Args<T> args(const Problem& problem) {
    const assay_buffer& values = problem.buffer("values");
    return {.spread = Spread::geometry<T>(problem, values),
            .values = span_of<const Complex<T>>(values),
            .result = problem.span<Complex<T>>("result")};
  }

  /// Calls `visitor` with Args<float> or Args<double>.
  template <class Visitor>
  static decltype(auto) visit(const Problem& problem, Visitor visitor) {
    if (problem.buffer("points").type == ASSAY_F32) return visitor(args<float>(problem));
    return visitor(args<double>(problem));
  }
};

}  // namespace assay
