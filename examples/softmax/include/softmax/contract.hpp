// y[i][j] = exp(x[i][j]) / (the sum over k of exp(x[i][k])), for any finite x.
#pragma once
#include <assay/problem.hpp>

struct Softmax {
  static constexpr const char* name = "softmax";
  struct Args {
    std::int64_t rows, cols;
    assay::Span<const float> x;
    assay::Span<float> y;
  };
  static auto visit(const assay::Problem& p, auto visitor) {
    const std::int64_t* shape = p.buffer("x").shape;
    return visitor(Args{shape[0], shape[1], p.span<const float>("x"), p.span<float>("y")});
  }
};
