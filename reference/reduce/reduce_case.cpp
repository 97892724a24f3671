#include "reduce_case.hpp"

namespace reduce_reference {

assay::CaseFacts ReduceCase::describe(assay::ProblemBuilder& problem) const {
  const Settings& s = settings_;
  const std::int64_t width = s.components * (s.double_double ? 2 : 1);
  assay_buffer& values = problem.add_buffer("values", s.type, ASSAY_INPUT, {s.elements, width});
  values.independent = 1;
  std::size_t bytes = assay::byte_count(values);
  if (s.ragged)
    bytes += assay::byte_count(problem.add_buffer("offsets", ASSAY_I64, ASSAY_INPUT, {s.rows + 1}));
  assay_buffer& result = problem.add_buffer("result", s.type, ASSAY_OUTPUT, {s.rows, width});
  if (width == 1) result.rank = 1;
  if (s.double_double) values.alignment = result.alignment = alignof(assay::DoubleDouble);
  if (s.result_on_host) result.memory = ASSAY_MEMORY_HOST;
  problem.add_text("op", s.op);
  problem.add_integer("rows", s.rows);
  problem.add_integer("n", s.n);
  problem.add_integer("components", s.components);
  problem.add_integer("double_double", s.double_double ? 1 : 0);
  const bool exact_sums = s.op == "sum" && (s.type == ASSAY_F32 || s.type == ASSAY_F64);
  const bool is_plain =
      s.generator.values < Values::scaled && (s.type == ASSAY_I32 || s.type == ASSAY_I64);
  const auto numbers = static_cast<double>(s.elements * width);
  const auto results = static_cast<double>(s.rows * s.components);
  const auto traffic = static_cast<double>(bytes + assay::byte_count(result));
  return {.label = s.label(),
          .items = static_cast<double>(s.elements),
          .bytes = traffic,
          .judge_bytes = s.ragged ? 16 * static_cast<std::uint64_t>(s.rows) : 0,
          .cost = (exact_sums ? 45 * numbers + 600 * results
                              : (is_plain ? 6 : 18) * numbers + 40 * results) +
                  (s.ragged ? 60 * results : 0) + traffic};
}

const std::vector<std::int64_t>& ReduceCase::offsets() const {
  if (settings_.ragged && offsets_.empty()) offsets_ = settings_.offsets();
  return offsets_;
}

void ReduceCase::fill(const assay_buffer& buffer) const {
  if (std::string_view(buffer.name) == "offsets") {
    std::copy(offsets().begin(), offsets().end(), assay::span_of<std::int64_t>(buffer).begin());
    return;
  }
  visit_numbers(buffer, [&]<class T>(assay::Span<T> numbers) {
#pragma omp parallel for if (numbers.size() > 1 << 16)
    for (std::int64_t i = 0; i < numbers.size(); ++i) numbers[i] = settings_.number<T>(i);
  });
}

}  // namespace reduce_reference
