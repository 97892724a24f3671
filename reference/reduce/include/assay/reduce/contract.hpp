// Reduce: combines the elements of each row, component by component, with Sum, Min or Max of
// <assay/operators.hpp>. An empty row gives the operator's identity. The result may lie in mapped
// host memory.
//
// In C: the buffers are values, offsets (only for ragged rows) and result; the scalars are op,
// rows, n, components, double_double. A double-double number is two F64, the larger first,
// aligned as a pair.
#pragma once

#include <assay/operators.hpp>
#include <assay/problem.hpp>

namespace assay {

struct Reduce {
  static constexpr const char* name = "reduce";
  static constexpr int max_components = 4;

  template <class Operator>
  struct Args {
    using Op = Operator;
    using T = typename Op::Item;

    /// Returns the index of a row's first element. `row` is from 0 to `rows`, inclusive.
    ASSAY_HOST_DEVICE std::int64_t begin(std::int64_t row) const {
      return ragged ? offsets[row] : row * n;
    }
    /// Returns a row's numbers. The components of each element are adjacent.
    ASSAY_HOST_DEVICE Span<const T> row(std::int64_t index) const {
      const std::int64_t first = begin(index);
      return {values.data() + first * components, (begin(index + 1) - first) * components};
    }
    ASSAY_HOST_DEVICE std::int64_t elements() const { return values.size() / components; }

    std::int64_t rows;  ///< May be 0.
    std::int64_t n;     ///< The length of a row; for ragged rows, the mean, rounded up.
    int components;
    bool ragged;
    bool result_on_host;

    Span<const T> values;  ///< Shape (elements, components).
    /// Ragged rows have rows + 1 offsets, which ascend from 0 to `elements`.
    const std::int64_t* offsets;
    Span<T> result;  ///< Shape (rows, components).
  };

  /// Calls `visitor` with the Args of the problem's type and operator.
  template <class Visitor>
  static decltype(auto) visit(const Problem& problem, Visitor visitor) {
    if (problem.integer("double_double") != 0) return visit_op<DoubleDouble>(problem, visitor);
    return visit_arithmetic(problem.buffer("values").type,
                            [&]<class T>(T /*zero*/) { return visit_op<T>(problem, visitor); });
  }

 private:
  template <class T>
  static Span<T> numbers(const assay_buffer& buffer) {
    return {static_cast<T*>(buffer.data),
            static_cast<std::int64_t>(byte_count(buffer) / sizeof(T))};
  }

  template <class Op>
  static Args<Op> args(const Problem& problem) {
    const assay_buffer* offsets = problem.find_buffer("offsets");
    return {.rows = problem.integer("rows"),
            .n = problem.integer("n"),
            .components = static_cast<int>(problem.integer("components")),
            .ragged = offsets != nullptr,
            .result_on_host = problem.buffer("result").memory == ASSAY_MEMORY_HOST,
            .values = numbers<const typename Op::Item>(problem.buffer("values")),
            .offsets = offsets != nullptr ? span_of<const std::int64_t>(*offsets).data() : nullptr,
            .result = numbers<typename Op::Item>(problem.buffer("result"))};
  }

  template <class T, class Visitor>
  static decltype(auto) visit_op(const Problem& problem, Visitor visitor) {
    const std::string op = problem.text("op");
    if (op == "sum") return visitor(args<Sum<T>>(problem));
    if (op == "min") return visitor(args<Min<T>>(problem));
    return visitor(args<Max<T>>(problem));
  }
};

}  // namespace assay
