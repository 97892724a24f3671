// The inputs are small whole numbers, so every sum is exact and a lost element cannot hide.
#include <assay/stock_case.hpp>
#include <axpy_norm/contract.hpp>

class AxpyNormCase : public assay::StockCase<AxpyNormCase> {
 public:
  AxpyNormCase(const assay::Problem& given, assay::Seeds seeds)
      : StockCase(given, seeds), random_(seeds.run, 0) {}

  static assay::Operation about() {
    return {.summary = "updates a residual and returns its squared norm",
            .parameters = {assay::size("n", "1e6", "0..2^32", "the length of the vectors")}};
  }

  void add_buffers(assay::ProblemBuilder& problem) const {
    problem.add_buffer("q", ASSAY_F64, ASSAY_INPUT, {integer("n")});
    problem.add_buffer("r", ASSAY_F64, ASSAY_IN_OUT, {integer("n")});
    problem.add_buffer("norm2", ASSAY_F64, ASSAY_OUTPUT, {1}).memory = ASSAY_MEMORY_HOST;
    problem.add_real("alpha", alpha);
  }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the stock ones judge one output.
  void fill(const assay_buffer& buffer) const {
    const auto values = assay::span_of<double>(buffer);
    const int shift = std::string_view(buffer.name) == "q" ? 0 : 8;
    for (std::int64_t i = 0; i < values.size(); ++i)
      values[i] = static_cast<std::int8_t>(random_.bits(i) >> shift);
  }

  void expect(const assay::Problem& problem) {
    AxpyNorm::visit(problem, [&](const AxpyNorm::Args& args) {
      r_.resize(args.r.size());
      norm2_ = 0;
      for (std::int64_t i = 0; i < args.r.size(); ++i) {
        r_[i] = args.r[i] - alpha * args.q[i];
        norm2_ += r_[i] * r_[i];
      }
    });
  }

  assay::Judgement judge(const assay::Problem& problem, std::string_view /*accuracy*/) const {
    const assay::Judgement of_r = assay::compare("r", problem.span<double>("r"), r_, {});
    return of_r.passed ? assay::compare("norm2", problem.span<double>("norm2"), &norm2_, {}) : of_r;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  static constexpr double alpha = 0.5;

  assay::Random random_;
  std::vector<double> r_;
  double norm2_ = 0;
};
ASSAY_OPERATION(AxpyNormCase)
