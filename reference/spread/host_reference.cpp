#include "lines.hpp"
#include "reference.hpp"

#include <omp.h>

#include <algorithm>
#include <iomanip>

namespace spread_reference {
namespace {

/// A grid's sums. A block takes memory only once it is added to, since a long grid may have few
/// points.
template <class Wide>
class SparseCells {
 public:
  /// Several threads may add only if it is `dense`.
  SparseCells(std::int64_t count, bool dense)
      : count_(count),
        blocks_(assay::ceil_div(count, block_cells), Block(dense ? block_cells : 0)) {}

  std::int64_t size() const { return count_; }

  Cell<Wide> operator[](std::int64_t i) const {
    const Block& block = blocks_[i / block_cells];
    return block.empty() ? Cell<Wide>{} : block[i % block_cells];
  }

  void add(std::int64_t i, const Cell<Wide>& term) {
    Block& block = blocks_[i / block_cells];
    if (block.empty()) block.resize(block_cells);
    add_term(block[i % block_cells], term);
  }

 private:
  using Block = std::vector<Cell<Wide>>;
  static constexpr std::int64_t block_cells = 256;

  std::int64_t count_;
  std::vector<Block> blocks_;
};

constexpr std::int64_t min_points_for_threads = 10000;

template <class T>
class WideSums final : public HostReference {
  using Wide = Wider<T>;

 public:
  WideSums(const assay::Spread::Args<T>& args, Strengths strengths)
      : model_(args, strengths), cells_(args.grid.size(), args.count > min_points_for_threads) {
    // Each thread owns a slab of the last axis, and adds the terms that fall in it.
    const std::int64_t planes = args.cells[args.dims - 1];
#pragma omp parallel if (args.count > min_points_for_threads)
    {
      const std::int64_t begin = planes * omp_get_thread_num() / omp_get_num_threads();
      const std::int64_t end = planes * (omp_get_thread_num() + 1) / omp_get_num_threads();
      for (std::int64_t point = 0; point < args.count; ++point) add(args, point, begin, end);
    }
  }

  assay::Judgement judge(const assay::Problem& problem, double fit_error) const override {
    return compare(problem.span<const assay::Complex<T>>("grid").data(), fit_error);
  }

  assay::Judgement judge_values(const std::vector<assay::Complex<double>>& values) const override {
    return compare(values.data(), 0);
  }

  std::vector<assay::Complex<double>> values() const override {
    std::vector<assay::Complex<double>> values(cells_.size());
    for (std::int64_t i = 0; i < cells_.size(); ++i)
      values[i] = {static_cast<double>(cells_[i].re), static_cast<double>(cells_[i].im)};
    return values;
  }

 private:
  void add(const assay::Spread::Args<T>& args, std::int64_t point, std::int64_t slab_begin,
           std::int64_t slab_end) {
    const Lines<Wide> lines(model_, args, point, slab_begin, slab_end);
    for (int vector = 0; vector < args.vectors; ++vector) {
      const Source<Wide> source = model_.source(args.strengths[vector * args.count + point]);
      const std::int64_t first = vector * (cells_.size() / args.vectors);
      lines.for_each_cell([&](std::int64_t cell, const Weight<Wide>& weight) {
        cells_.add(first + cell, source.term(weight));
      });
    }
  }

  template <class U>
  assay::Judgement compare(const assay::Complex<U>* grid, double fit_error) const {
    Findings findings;
    for (std::int64_t i = 0; i < cells_.size(); ++i) {
      const Cell<Wide> cell = cells_[i];
      if (cell.terms > 0 || grid[i].re != 0 || grid[i].im != 0)
        model_.compare(i, cell, grid[i], fit_error, findings);
    }
    if (findings.wrong_cells == 0) return judge_norm(findings);

    const Cell<Wide> cell = cells_[findings.first_wrong];
    const assay::Complex<U> actual = grid[findings.first_wrong];
    return failure(findings, model_.cells, model_.dims,
                   {static_cast<double>(cell.re), static_cast<double>(cell.im)},
                   {actual.re, actual.im}, model_.bound(cell, fit_error));
  }

  Model<Wide> model_;
  SparseCells<Wide> cells_;
};

}  // namespace

std::unique_ptr<HostReference> make_host_reference(const assay::Problem& problem,
                                                   Strengths strengths) {
  return assay::Spread::visit(
      problem, [&]<class T>(const assay::Spread::Args<T>& args) -> std::unique_ptr<HostReference> {
        return std::make_unique<WideSums<T>>(args, strengths);
      });
}

std::uint64_t host_reference_bytes(std::int32_t type, std::int64_t cells) {
  return cells * (type == ASSAY_F32 ? sizeof(Cell<Wider<float>>) : sizeof(Cell<Wider<double>>));
}

assay::Judgement judge_norm(const Findings& findings) {
  const double share = findings.error_squares == 0 || findings.allowed_squares == 0
                           ? 0
                           : std::sqrt(findings.error_squares / findings.allowed_squares);
  const double relative =
      findings.exact_squares > 0 ? std::sqrt(findings.error_squares / findings.exact_squares) : 0;
  if (share <= 1) return {true, std::max(share, findings.error_share), "", relative};
  return {false, share,
          assay::concat("over the whole output, the error's norm is ", std::setprecision(3), share,
                        " times what a fit of the kernel may cause")};
}

assay::Judgement failure(const Findings& findings, const int (&cells)[3], int dims,
                         std::complex<double> expected, std::complex<double> actual, double bound) {
  std::string place;
  std::int64_t rest = findings.first_wrong;
  for (int axis = 0; axis < dims; ++axis) {
    place += assay::concat(axis == 0 ? "" : ", ", "xyz"[axis], "=", rest % cells[axis]);
    rest /= cells[axis];
  }
  if (rest > 0) place += assay::concat(" in vector ", rest);
  return failure(findings, "cell", place, expected, actual, bound);
}

assay::Judgement failure(const Findings& findings, const char* noun, const std::string& place,
                         std::complex<double> expected, std::complex<double> actual, double bound) {
  return {
      false, findings.error_share,
      assay::concat(findings.wrong_cells, " ", noun, findings.wrong_cells == 1 ? " is" : "s are",
                    " wrong; the first, at ", place, ", is ", std::setprecision(9), actual,
                    " and should be ", expected, std::setprecision(3), ": off by ",
                    std::abs(actual - expected), " where the bound is ", bound)};
}

}  // namespace spread_reference
