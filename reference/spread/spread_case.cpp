#include "spread_case.hpp"

#include "fill.hpp"
#include "kernel_fit.hpp"

namespace spread_reference {

SpreadCase::SpreadCase(const assay::Problem& given, assay::Seeds seeds)
    : settings_(given), generator_(settings_.generator(seeds, settings_.grid)) {}

assay::CaseFacts SpreadCase::describe(assay::ProblemBuilder& problem) const {
  const Settings& s = settings_;
  const std::int32_t complex = s.type == ASSAY_F32 ? ASSAY_C64 : ASSAY_C128;
  problem.add_buffer("points", s.type, ASSAY_PLAN_INPUT, {s.dims, s.count});
  problem.add_buffer("kernel", s.type, ASSAY_PLAN_INPUT, {s.terms, s.width}).memory =
      ASSAY_MEMORY_HOST;
  problem.add_buffer("strengths", complex, ASSAY_INPUT, {s.vectors, s.count}).independent = 1;
  std::vector<std::int64_t> shape(s.grid.sides, s.grid.sides + s.dims);
  if (s.vectors > 1) shape.push_back(s.vectors);
  constexpr const char* axes[2][3] = {{"x", "yx", "zyx"}, {"cx", "cyx", "czyx"}};
  problem.add_buffer("grid", complex, ASSAY_OUTPUT, {shape.rbegin(), shape.rend()}).axes =
      axes[s.vectors > 1 ? 1 : 0][s.dims - 1];
  problem.add_integer("width", s.width);
  problem.add_real("beta", s.beta);
  problem.add_real("period", s.period);

  const auto count = static_cast<double>(s.strength_count());
  const double reals = 2 * count + static_cast<double>(s.count * s.dims + 2 * s.grid_size());
  return {.label = s.label(),
          .items = count,
          .bytes = reals * static_cast<double>(assay::element_bytes(s.type)),
          .flops = 4 * count * std::pow(s.width, s.dims),
          .flop_type = s.type,
          .judge_bytes = host_reference_bytes(s.type, s.grid_size()),
          .cost = cost()};
}

double SpreadCase::cost() const {
  const Settings& s = settings_;
  return static_cast<double>(s.strength_count()) *
             (25 * std::pow(s.width, s.dims) + 700 * s.width * s.dims) +
         60 * static_cast<double>(s.grid_size());
}

bool SpreadCase::generates(std::string_view buffer) const {
  if (settings_.points) return false;
  return buffer == "points" || (buffer == "strengths" && !settings_.strengths);
}

Strengths SpreadCase::strengths() const {
  const double largest =
      settings_.strengths ? settings_.strengths->largest() : generator_.largest_strength();
  return {largest > 0 ? largest : 1, generates("strengths")};
}

double SpreadCase::fit_error(std::string_view accuracy) const {
  return accuracy == assay::Spread::own_fit && settings_.is_fitted()
             ? tolerance_for(settings_.width, settings_.sigma)
             : 0;
}

template <class T>
void SpreadCase::fill_table(assay::Span<T> table) const {
  const Settings& s = settings_;
  if (!s.random_table) {
    const std::vector<double> values = s.is_fitted() ? fit_kernel(s.width, s.beta) : s.own_table;
    std::ranges::transform(values, table.begin(), [](double x) { return static_cast<T>(x); });
    return;
  }
  const assay::Random random(generator_.seed + s.count + s.grid.count(), 7);
  // Half of the random tables have zeros: single entries, or whole terms.
  const std::uint64_t form = random.bits(-1) % 4;
  for (std::int64_t i = 0; i < table.size(); ++i) {
    const bool is_zero = form < 2 && random.bits(form == 0 ? i : i / s.width) % 2 == 0;
    table[i] = static_cast<T>(is_zero ? 0 : random.uniform(i) - 0.5);
  }
}

void SpreadCase::fill(const assay_buffer& buffer) const {
  const Settings& s = settings_;
  const std::string_view name = buffer.name;
  if (name == "strengths") return s.fill_strengths(generator_, buffer);
  if (name == "kernel") {
    return s.type == ASSAY_F32 ? fill_table(assay::span_of<float>(buffer))
                               : fill_table(assay::span_of<double>(buffer));
  }
  fill_coordinates(buffer, [&](int axis, std::int64_t point) {
    return s.points ? s.points->coordinate(axis, point, s.period)
                    : generator_.coordinate(axis, point);
  });
}

void SpreadCase::expect(const assay::Problem& problem) { reference_ = make_reference(problem); }

assay::Judgement SpreadCase::judge(const assay::Problem& problem, std::string_view accuracy) const {
  return reference_->judge(problem, fit_error(accuracy));
}

}  // namespace spread_reference
