// A step of conjugate gradients: r -= alpha q, and then norm2 = |r|^2, in host memory.
#pragma once
#include <assay/problem.hpp>

struct AxpyNorm {
  static constexpr const char* name = "axpy_norm";
  struct Args {
    double alpha;
    assay::Span<const double> q;
    assay::Span<double> r;
    double* norm2;
  };
  static auto visit(const assay::Problem& p, auto visitor) {
    return visitor(Args{p.real("alpha"), p.span<const double>("q"), p.span<double>("r"),
                        p.span<double>("norm2").data()});
  }
};
