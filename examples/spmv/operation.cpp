// The cases, the reference and the judge of spmv.
#include <assay/operation.hpp>
#include <assay/random.hpp>
#include <spmv/contract.hpp>

#include <Eigen/SparseCore>

class SpmvCase {
 public:
  static assay::Operation about() {
    return {.summary = "a sparse matrix times a vector",
            .unit = "entries",
            .accuracies = "rounded",
            .parameters = {{"n", ASSAY_INTEGER, "rows and columns (1000)", nullptr, "1..2^30"},
                           {"longest", ASSAY_INTEGER, "rows have 0, 1, ... this many entries (8)",
                            nullptr, "1..2^30"}},
            .suites = {{"quick", "tiny and odd sizes", "n=1,2,33,1000 longest=1,40"},
                       {"speed", "short and long rows", "n=1e5 longest=4,64"}}};
  }

  SpmvCase(const assay::Problem& given, assay::Seeds seeds)
      : n_(given.integer_or("n", 1000)), longest_(given.integer_or("longest", 8)), seeds_(seeds) {
    if (n_ < 1 || longest_ < 1 || longest_ > (1 << 30) / n_) {
      assay::invalid("n=", n_, " longest=", longest_, ": needs a product from 1 to 2^30");
    }
    longest_ = std::min(longest_, n_);
  }

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const {
    problem.add_buffer("starts", ASSAY_I32, ASSAY_PLAN_INPUT, {n_ + 1});
    problem.add_buffer("columns", ASSAY_I32, ASSAY_PLAN_INPUT, {start(n_)});
    problem.add_buffer("entries", ASSAY_F32, ASSAY_INPUT, {start(n_)});
    problem.add_buffer("x", ASSAY_F32, ASSAY_INPUT, {n_});
    problem.add_buffer("y", ASSAY_F32, ASSAY_OUTPUT, {n_});
    const auto entries = static_cast<double>(start(n_));
    return {.label = assay::concat("n=", n_, " longest=", longest_),
            .items = entries,
            .bytes = 8 * entries + 12 * static_cast<double>(n_),
            .flops = 2 * entries,
            .flop_type = ASSAY_F32};
  }

  void fill(const assay_buffer& buffer) const {
    const std::string_view name = buffer.name;
    if (name == "starts") {
      const auto starts = assay::span_of<int>(buffer);
      for (std::int64_t row = 0; row <= n_; ++row) starts[row] = static_cast<int>(start(row));
    } else if (name == "columns") {
      fill_columns(assay::span_of<int>(buffer));
    } else {
      const assay::Random random(seeds_.run, name == "x" ? 1 : 2);
      const auto values = assay::span_of<float>(buffer);
      for (std::int64_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<float>(2 * random.uniform(i) - 1);
    }
  }

  void expect(const assay::Problem& problem) {
    const Spmv::Args args = Spmv::args(problem);
    const Eigen::Map<const Eigen::SparseMatrix<float, Eigen::RowMajor>> a(
        n_, n_, args.entries.size(), args.starts.data(), args.columns.data(), args.entries.data());
    const Eigen::VectorXd x = Eigen::VectorXf::Map(args.x.data(), n_).cast<double>();
    expected_ = a.cast<double>() * x;
    // In any order, a sum of k products has an error under (k + 1) 2^-24 times their absolute sum.
    bounds_ =
        a.cast<double>().cwiseAbs() * x.cwiseAbs() * static_cast<double>(longest_ + 1) * 0x1p-24;
  }

  assay::Judgement judge(const assay::Problem& problem, std::string_view /*accuracy*/) const {
    const assay::Span<float> y = Spmv::args(problem).y;
    double worst = 0;
    for (std::int64_t i = 0; i < n_; ++i) {
      const double error = std::abs(y[i] - expected_[i]);
      if (!(error <= bounds_[i])) {  // A NaN fails too.
        return {false, error / bounds_[i],
                assay::concat("y[", i, "] is ", y[i], ", expected ", expected_[i], " within ",
                              bounds_[i])};
      }
      if (error > 0) worst = std::max(worst, error / bounds_[i]);
    }
    return {true, worst};
  }

 private:
  /// Row i has i % (longest + 1) entries.
  std::int64_t start(std::int64_t row) const {
    const std::int64_t rest = row % (longest_ + 1);
    return ((row - rest) * longest_ + rest * (rest - 1)) / 2;
  }

  /// Each of a row's entries lies in its own range of columns.
  void fill_columns(assay::Span<int> columns) const {
    const assay::Random random(seeds_.plan, 0);
    for (std::int64_t row = 0, at = 0; row < n_; ++row) {
      const std::int64_t length = start(row + 1) - start(row);
      for (std::int64_t k = 0; k < length; ++k, ++at) {
        columns[at] = static_cast<int>(k * (n_ / length) + random.bits(at) % (n_ / length));
      }
    }
  }

  std::int64_t n_;
  std::int64_t longest_;
  assay::Seeds seeds_;
  Eigen::VectorXd expected_;
  Eigen::VectorXd bounds_;
};
ASSAY_OPERATION(SpmvCase)
