#include <assay/stock_case.hpp>

struct SoftmaxCase : assay::StockCase<SoftmaxCase> {
  using StockCase::StockCase;

  static assay::Operation about() {
    return {.summary = "the softmax of each row",
            .parameters = {assay::size("rows", "1024", "0..2^24", "the number of rows"),
                           assay::size("cols", "1024", "1..2^20", "the length of a row"),
                           assay::hostile_values}};
  }

  void add_buffers(assay::ProblemBuilder& problem) const {
    problem.add_buffer("x", ASSAY_F32, ASSAY_INPUT, {integer("rows"), integer("cols")});
    problem.add_buffer("y", ASSAY_F32, ASSAY_OUTPUT, {integer("rows"), integer("cols")});
  }

  void reference(const assay::Problem& problem, std::vector<long double>& y) const {
    const float* x = problem.span<const float>("x").data();
    for (std::int64_t cols = integer("cols"), row = 0; row < std::ssize(y); row += cols) {
      const double max = *std::max_element(x + row, x + row + cols);
      long double sum = 0;
      for (std::int64_t i = row; i < row + cols; ++i) sum += y[i] = std::exp(x[i] - max);
      for (std::int64_t i = row; i < row + cols; ++i) y[i] /= sum;
    }
  }

  /// The sum rounds once per column, and exp magnifies the rounding of an argument of up to 88.
  assay::Tolerance tolerance() const {
    return {.absolute = 1e-37, .relative = static_cast<double>(integer("cols") + 100) * 0x1p-23};
  }
};
ASSAY_OPERATION(SoftmaxCase)
