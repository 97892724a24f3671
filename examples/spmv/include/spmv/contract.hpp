// Spmv: y = A x, for a square matrix in compressed sparse row format. y is overwritten.
#pragma once

#include <assay/problem.hpp>

struct Spmv {
  static constexpr const char* name = "spmv";

  struct Args {
    assay::Span<const int> starts;  ///< Plan-time. Row i is entries starts[i] to starts[i + 1] - 1.
    assay::Span<const int> columns;  ///< Plan-time. They ascend within a row.
    assay::Span<const float> entries;
    assay::Span<const float> x;
    assay::Span<float> y;
  };

  static Args args(const assay::Problem& problem) {
    return {problem.span<const int>("starts"), problem.span<const int>("columns"),
            problem.span<const float>("entries"), problem.span<const float>("x"),
            problem.span<float>("y")};
  }

  template <class Visitor>
  static decltype(auto) visit(const assay::Problem& problem, Visitor visitor) {
    return visitor(args(problem));
  }
};
