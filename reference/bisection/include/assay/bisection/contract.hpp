// Bisection: eigenvalues of real symmetric tridiagonal matrices, with the semantics of LAPACK's
// stebz.
//
// For each matrix, the requested eigenvalues are written in ascending order, with multiplicity, and
// their number is written to `found`. The rest of that matrix's row of `values` is set to NaN.
// Entries are finite, of any magnitude; an eigenvalue too large for the type is infinite. A value
// must be within
//
//     tolerance + 8 epsilon norm1
//
// of the eigenvalue of its rank, where norm1 is the matrix's largest absolute row sum. An
// eigenvalue that close to an endpoint of a value range may be included or left out.
//
// A positive tolerance below epsilon norm1 asks for more. A value w must then be within
//
//     tolerance + 4 epsilon |w|
//
// of that eigenvalue of a matrix whose off-diagonal entries differ from these by at most 4 epsilon
// of their own size. A tolerance counts as at least 1e-260 norm1 in f64, and 1e-35 norm1 in f32.
//
// In C: the buffers are diagonal, offdiagonal, values, found; the scalars are tolerance, first,
// end, by_value, above, up_to.
#pragma once

#include <assay/portable.hpp>
#include <assay/problem.hpp>

namespace assay {

struct Bisection {
  static constexpr const char* name = "bisection";

  /// The accuracy class of a variant that keeps to the first bound, whatever the tolerance.
  static constexpr const char* absolute = "absolute";
  /// The class of one whose error grows with n, as in QR: that bound, with 8 + 4 sqrt(n) for its 8.
  static constexpr const char* growing = "growing";

  template <class T>
  struct Args {
    /// The length of a matrix's row of `values`.
    ASSAY_HOST_DEVICE int capacity() const { return end - first; }
    ASSAY_HOST_DEVICE const T* diagonal_of(int matrix) const {
      return diagonal.data() + std::int64_t{matrix} * n;
    }
    ASSAY_HOST_DEVICE const T* offdiagonal_of(int matrix) const {
      return offdiagonal.data() + std::int64_t{matrix} * (n - 1);
    }
    ASSAY_HOST_DEVICE T* values_of(int matrix) const {
      return values.data() + std::int64_t{matrix} * capacity();
    }

    int n;             ///< From 1 to 1e6.
    int batch;         ///< At least 1, and n * batch is at most 2^28.
    double tolerance;  ///< Absolute; 0 asks for epsilon norm1.

    /// Ranks first to end - 1 are requested, counting from 0. With `by_value` they span all n.
    int first;
    int end;
    bool by_value;  ///< Only the eigenvalues in (above, up_to] are requested.
    T above;        ///< `above` and `up_to` may be infinite.
    T up_to;

    Span<const T> diagonal;     ///< Shape (batch, n).
    Span<const T> offdiagonal;  ///< Shape (batch, n - 1).
    Span<T> values;             ///< Shape (batch, capacity), or (capacity) for one matrix.
    Span<std::int64_t> found;   ///< Shape (batch).
  };

  template <class T>
  static Args<T> args(const Problem& problem) {
    const assay_buffer& diagonal = problem.buffer("diagonal");
    return {.n = static_cast<int>(diagonal.shape[1]),
            .batch = static_cast<int>(diagonal.shape[0]),
            .tolerance = problem.real("tolerance"),
            .first = static_cast<int>(problem.integer("first")),
            .end = static_cast<int>(problem.integer("end")),
            .by_value = problem.integer("by_value") != 0,
            .above = static_cast<T>(problem.real("above")),
            .up_to = static_cast<T>(problem.real("up_to")),
            .diagonal = span_of<const T>(diagonal),
            .offdiagonal = problem.span<const T>("offdiagonal"),
            .values = problem.span<T>("values"),
            .found = problem.span<std::int64_t>("found")};
  }

  /// Calls `visitor` with Args<float> or Args<double>.
  template <class Visitor>
  static decltype(auto) visit(const Problem& problem, Visitor visitor) {
    if (problem.buffer("diagonal").type == ASSAY_F32) return visitor(args<float>(problem));
    return visitor(args<double>(problem));
  }
};

}  // namespace assay
