#include "nufft_case.hpp"

#include "fill.hpp"

namespace nufft_reference {

template <class Term>
std::vector<Pair> HostSummer::operator()(std::int64_t sums, std::int64_t length,
                                         const Term& term) const {
  std::vector<Pair> totals(sums);
#pragma omp parallel for schedule(guided) if (sums * length > 10000)
  for (std::int64_t sum = 0; sum < sums; ++sum) {
    const auto term_at = term.of(sum);
    long double re = 0;
    long double im = 0;
    for (std::int64_t i = 0; i < length; ++i) {
      const Pair one = term_at(i);
      re += one.re;
      im += one.im;
    }
    totals[sum] = {static_cast<double>(re), static_cast<double>(im)};
  }
  return totals;
}

NufftCase::NufftCase(const assay::Problem& given, assay::Seeds seeds)
    : settings_(given), generator_(settings_.samples.generator(seeds, settings_.band)) {
  // The distributions are laid out on the cells of a grid with twice the modes.
  for (int axis = 0; axis < generator_.dims; ++axis)
    generator_.cells[axis] = 2 * std::min(generator_.cells[axis], 1 << 28);
}

std::pair<double, double> NufftCase::plain_work() const {
  const Sizes& s = settings_.sizes;
  const double width = std::ceil(1 - std::log10(s.tol));
  double cells = s.vectors;
  for (int axis = 0; axis < s.dims; ++axis)
    cells *= std::max(2 * equivalent_modes(s, axis), 2 * width) * (s.kind == 3 ? 2 : 1);
  const auto values = static_cast<double>((s.count + s.frequency_count) * s.vectors);
  return {values * (std::pow(width, s.dims) + 10 * width * s.dims), cells};
}

assay::CaseFacts NufftCase::describe(assay::ProblemBuilder& problem) const {
  const Sizes& s = settings_.sizes;
  assay::Nufft::describe(s, problem);
  const std::int64_t reals =
      2 * s.vectors * (s.inputs() + s.outputs()) + s.dims * (s.count + s.frequency_count);
  const auto [terms, cells] = plain_work();
  const auto samples = static_cast<double>(sampling().count());
  return {.label = settings_.label(),
          .items = static_cast<double>(s.count * s.vectors),
          .bytes = static_cast<double>(reals) * (s.single ? 4 : 8),
          .flop_type = settings_.samples.type,
          .judge_bytes = 2 * sampling().count() * sizeof(Pair),
          .cost = 5e4 + 2 * terms + 30 * cells + 30 * static_cast<double>(reals) +
                  50 * samples * static_cast<double>(s.inputs() + 2)};
}

std::optional<Coordinates> NufftCase::coordinates(std::string_view buffer) const {
  const bool of_points = buffer == "points";
  if (of_points ? settings_.samples.points : settings_.frequencies) return std::nullopt;
  Coordinates source{generator_, settings_.sizes.kind == 3,
                     of_points ? settings_.point_box : settings_.frequency_box};
  if (!of_points) source.generator.seed = assay::mix_bits(generator_.seed + 1);
  return source;
}

double NufftCase::largest_input() const {
  return settings_.generates_input() ? generator_.largest_strength() : settings_.largest_given;
}

void NufftCase::fill(const assay_buffer& buffer) const {
  const std::string_view name = buffer.name;
  if (name == "strengths") return settings_.samples.fill_strengths(generator_, buffer);
  if (name == "coefficients")
    return interp_reference::fill_grid(settings_.coefficients, generator_, buffer);
  if (const auto source = coordinates(name)) {
    return spread_reference::fill_coordinates(
        buffer, [&](int axis, std::int64_t i) { return source->coordinate(axis, i); });
  }
  const auto& file = (name == "points" ? settings_.samples.points : settings_.frequencies).value();
  spread_reference::fill_coordinates(buffer, [&](int axis, std::int64_t i) {
    return settings_.sizes.kind == 3 ? file.stored(axis, i)
                                     : file.coordinate(axis, i, settings_.sizes.period);
  });
}

Sampling NufftCase::sampling() const {
  return sampling_within(settings_.sizes, 5e5, 48, generator_.strength_seed);
}

void NufftCase::expect(const assay::Problem& problem) {
  judge_.emplace(problem, sampling(), largest_input());
}

assay::Judgement NufftCase::judge(const assay::Problem& problem, std::string_view accuracy) const {
  return judge_.value().judge(settings_, problem, accuracy);
}

}  // namespace nufft_reference
