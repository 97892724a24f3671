#include "bisection_case.hpp"

namespace bisection_reference {

assay::CaseFacts BisectionCase::describe(assay::ProblemBuilder& problem) const {
  const Settings& s = settings_;
  const int capacity = s.end - s.first;
  problem.add_buffer("diagonal", s.type, ASSAY_INPUT, {s.batch, s.n}).independent = 1;
  problem.add_buffer("offdiagonal", s.type, ASSAY_INPUT, {s.batch, s.n - 1});
  if (s.batch > 1) {
    problem.add_buffer("values", s.type, ASSAY_OUTPUT, {s.batch, capacity});
  } else {
    problem.add_buffer("values", s.type, ASSAY_OUTPUT, {capacity}).length_from = "found";
  }
  problem.add_buffer("found", ASSAY_I64, ASSAY_OUTPUT, {s.batch});
  problem.add_real("tolerance", s.tolerance);
  problem.add_integer("first", s.first);
  problem.add_integer("end", s.end);
  problem.add_integer("by_value", s.by_value ? 1 : 0);
  problem.add_real("above", s.above);
  problem.add_real("up_to", s.up_to);

  // The least work is one Sturm count per eigenvalue, or for many eigenvalues per level of divide
  // and conquer: three operations per row, at two flops each. A value range counts as its two
  // endpoints.
  const double rows = 1.0 * s.batch * s.n;
  const double wanted = 1.0 * s.batch * capacity;
  return {.label = s.label(),
          .items = rows,
          .bytes = (2 * rows + wanted) * static_cast<double>(assay::element_bytes(s.type)),
          .flops = 6 * rows * std::min<double>(s.by_value ? 2 : capacity, std::log2(2 * s.n)),
          .flop_type = s.type,
          .judge_bytes = static_cast<std::uint64_t>(3 * rows * sizeof(double)) + (256 << 20),
          .cost = rows * (200 + (s.type == ASSAY_F32 ? 120 : 280) * static_cast<double>(capacity))};
}

void BisectionCase::fill(const assay_buffer& buffer) const {
  const bool diagonal = std::string_view(buffer.name) == "diagonal";
  const auto fill_with = [&]<class T>(assay::Span<T> entries) {
    for (std::int64_t k = 0; k < entries.size(); ++k) {
      const auto matrix = static_cast<int>(k / buffer.shape[1]);
      const auto i = static_cast<int>(k % buffer.shape[1]);
      entries[k] = static_cast<T>(diagonal ? settings_.diagonal(matrix, i)
                                           : settings_.offdiagonal(matrix, i));
    }
  };
  buffer.type == ASSAY_F32 ? fill_with(assay::span_of<float>(buffer))
                           : fill_with(assay::span_of<double>(buffer));
}

}  // namespace bisection_reference
