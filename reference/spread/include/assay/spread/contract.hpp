// Spread: adds the complex strengths of M points to a periodic grid, each through a kernel w cells
// wide. The grid is overwritten. Along an axis of n cells, a point at x is at
//
//     u = n * frac(x / period + 1/2)
//
// and reaches the cells l + i (mod n), where l = ceil(u - w/2) and i = 0 ... w - 1. Its weight in a
// cell is the product over the axes of
//
//     direct       exp(beta * (sqrt(1 - (2d/w)^2) - 1)) where |d| < w/2, else 0;  d = l + i - u
//     polynomial   the sum over t of table[t][i] * z^(terms - 1 - t);  z = 2 (l - u) + w - 1
//
// Several strength vectors can share the points. Each vector has its own grid.
//
// In C: the buffers are points, kernel, strengths, grid; the scalars are width, beta, period. The
// strengths have the shape (vectors, M).
#pragma once

#include <assay/portable.hpp>
#include <assay/problem.hpp>

namespace assay {

struct Spread {
  static constexpr const char* name = "spread";
  static constexpr int min_width = 2;
  static constexpr int max_width = 16;
  static constexpr int max_terms = 24;

  /// The accuracy class of a variant that ignores the table, and fits the direct kernel itself.
  static constexpr const char* own_fit = "own_fit";

  template <class T>
  struct Args {
    /// Returns the arguments for a single vector.
    Args vector(int index) const {
      Args one = *this;
      const std::int64_t grid_cells = grid.size() / vectors;
      one.strengths = {strengths.data() + index * count, count};
      one.grid = {grid.data() + index * grid_cells, grid_cells};
      one.vectors = 1;
      return one;
    }

    int dims;            ///< 1, 2 or 3.
    int cells[3];        ///< First axis fastest; from 2 * width to 2^30, and 1 past `dims`.
    std::int64_t count;  ///< The number of points; may be 0.
    int width;
    int terms;    ///< Terms per polynomial; 0 for the direct kernel.
    double beta;  ///< 0 for a user's table, which is not a fit of the direct kernel.
    double period;

    Span<const T> points;              ///< Plan-time. Shape (dims, count); within 4 periods of 0.
    Span<const T> table;               ///< Plan-time, in host memory. Shape (terms, width).
    Span<const Complex<T>> strengths;  ///< The vectors are stored consecutively.
    Span<Complex<T>> grid;             ///< The vectors' grids are stored consecutively.
    int vectors = 1;
  };

  /// Returns the points, the kernel and the sizes of `grid`, with empty strengths and grid.
  template <class T>
  static Args<T> geometry(const Problem& problem, const assay_buffer& grid) {
    const auto dims = static_cast<int>(problem.buffer("points").shape[0]);
    const auto cells = [&](int axis) {
      return axis < dims ? static_cast<int>(grid.shape[grid.rank - 1 - axis]) : 1;
    };
    return {.dims = dims,
            .cells = {cells(0), cells(1), cells(2)},
            .count = problem.buffer("points").shape[1],
            .width = static_cast<int>(problem.integer("width")),
            .terms = static_cast<int>(problem.buffer("kernel").shape[0]),
            .beta = problem.real("beta"),
            .period = problem.real("period"),
            .points = problem.span<const T>("points"),
            .table = problem.span<const T>("kernel"),
            .strengths = {},
            .grid = {},
            .vectors = grid.rank > dims ? static_cast<int>(grid.shape[0]) : 1};
  }

  template <class T>
  static Args<T> args(const Problem& problem) {
    Args<T> all = geometry<T>(problem, problem.buffer("grid"));
    all.strengths = problem.span<const Complex<T>>("strengths");
    all.grid = problem.span<Complex<T>>("grid");
    all.vectors = static_cast<int>(problem.buffer("strengths").shape[0]);
    return all;
  }

  /// Calls `visitor` with Args<float> or Args<double>.
  template <class Visitor>
  static decltype(auto) visit(const Problem& problem, Visitor visitor) {
    if (problem.buffer("points").type == ASSAY_F32) return visitor(args<float>(problem));
    return visitor(args<double>(problem));
  }
};

}  // namespace assay
