// A right transpose through a copy, for mutants to spoil.
#pragma once

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <algorithm>

using assay::Context;
using Words = assay::Transpose::Args<std::uint32_t>;

inline void transpose_through(std::uint32_t* copy, const Words& args) {
  std::copy(args.matrix.begin(), args.matrix.end(), copy);
  for (std::int64_t i = 0; i < args.matrix.size();) {
    const std::uint32_t* column = copy + i / args.height;
    for (std::int64_t row = 0; row < args.height; ++row)
      args.matrix[i++] = column[row * args.width];
  }
}

struct WithCopy {
  static assay::Span<std::uint32_t> reserve(const Words& args, Context& context) {
    return context.workspace.take<std::uint32_t>(args.matrix.size());
  }
};
