#include "judge.hpp"

#include "summaries.hpp"

#include <assay/cpu/simd.hpp>
#include <assay/reduce/contract.hpp>

#include <algorithm>

namespace reduce_reference {
namespace {

/// A row is long if it has one part in this many of the elements. All threads work on such a row,
/// and its summaries are cached.
constexpr std::int64_t max_long_rows = 64;
constexpr std::int64_t min_for_threads = 1 << 16;

template <class Op>
class JudgeOf final : public Judge {
 public:
  JudgeOf(const Settings& settings, const std::vector<std::int64_t>& offsets)
      : settings_(settings), offsets_(offsets), results_(settings.rows * settings.components) {
    std::int64_t unkept_elements = settings.elements;
    for (std::int64_t row = 0; row < settings.rows && settings.elements > 0; ++row) {
      const std::int64_t length = start(row + 1) - start(row);
      if (length * max_long_rows < settings.elements) {
        if (!settings.ragged) break;
        continue;
      }
      unkept_elements -= length;
      for (int component = 0; component < settings.components; ++component)
        kept_results_.push_back(row * settings.components + component);
    }
    uses_threads_ = unkept_elements > min_for_threads;

    const int parts = settings.elements > min_for_threads ? 64 : 1;
    kept_.resize(kept_results_.size());
#pragma omp parallel for schedule(dynamic) if (parts > 1)
    for (std::int64_t task = 0; task < std::ssize(kept_) * parts; ++task) {
      Summary<Op> part;
      summarise(part, kept_results_[task / parts], task % parts, parts);
#pragma omp critical
      kept_[task / parts].add(part);
    }
  }

  assay::Judgement judge(const void* result, std::string_view accuracy) override {
    const T* const actual = static_cast<const T*>(result);
    const Demand demand{accuracy == "exact"      ? Accuracy::exact
                        : accuracy == "extended" ? Accuracy::extended
                                                 : Accuracy::rounding,
                        known()};
    double largest = 0;
    double relative = 0;
    const std::int64_t measured_every = 1 + results_ / 4096;
    std::int64_t wrong = 0;
    std::int64_t first = results_;
#pragma omp parallel for schedule(dynamic, 1 + results_ / 4096) reduction(max : largest, relative) reduction(+ : wrong) reduction(min : first) if (uses_threads_)
    for (std::int64_t i = 0; i < results_; ++i) {
      const double share = with_summary(i, [&](Summary<Op>& summary) {
        if (i % measured_every == 0)
          relative = std::max(relative, summary.relative_error(actual[i]));
        return summary.error_share(actual[i], demand);
      });
      largest = std::max(largest, share);
      if (share <= 1) continue;
      ++wrong;
      first = std::min(first, i);
    }
    if (wrong == 0) return {true, largest, "", relative};
    return {false, largest,
            assay::concat(wrong, " of ", results_, " results are wrong; the first is row ",
                          first / settings_.components, ", component ",
                          first % settings_.components, ", which is ", text_of(actual[first]),
                          " and should be ", with_summary(first, [&](Summary<Op>& summary) {
                            return summary.expectation(demand);
                          }))};
  }

 private:
  using T = typename Op::Item;

  Known known() const {
    if (settings_.file != nullptr) return Known::nothing;
    const Values values = settings_.generator.values;
    return values == Values::whole || values == Values::scaled ? Known::sums_are_exact
           : values == Values::uniform                         ? Known::signed_uniform
                                                               : Known::nothing;
  }

  std::int64_t start(std::int64_t row) const {
    return settings_.ragged ? offsets_[row] : row * settings_.n;
  }

  void summarise(Summary<Op>& summary, std::int64_t result, std::int64_t part,
                 std::int64_t parts) const {
    const std::int64_t row = result / settings_.components;
    const std::int64_t first = start(row);
    const std::int64_t length = start(row + 1) - first;
    const int step = settings_.components;
    const std::int64_t skipped = length * part / parts;
    const std::int64_t count = length * (part + 1) / parts - skipped;
    const std::int64_t begin = (first + skipped) * step + result % step;
    if constexpr (std::is_integral_v<T>) {
      // The cases past 2^31 elements are these, and are most of a GPU variant's check unless the
      // loop is vectorised.
      if (count >= 64 && settings_.file == nullptr && settings_.generator.has_uniform_integers()) {
        return assay::cpu::with_simd([&, random = settings_.generator.random](auto /*bytes*/) {
          Summary<Op> own;
          for (std::int64_t i = 0; i < count; ++i)
            own.add(Generator::uniform_integer<T>(random, begin + i * step));
          summary.add(own);
        });
      }
    }
    for (std::int64_t i = 0; i < count; ++i) summary.add(settings_.number<T>(begin + i * step));
  }

  template <class Use>
  auto with_summary(std::int64_t result, Use use) {
    const auto kept = std::ranges::lower_bound(kept_results_, result);
    if (kept != kept_results_.end() && *kept == result)
      return use(kept_[kept - kept_results_.begin()]);
    Summary<Op> summary;
    summarise(summary, result, 0, 1);
    return use(summary);
  }

  const Settings& settings_;
  const std::vector<std::int64_t>& offsets_;
  std::int64_t results_;
  bool uses_threads_;  ///< For the rows that are not long.
  std::vector<std::int64_t> kept_results_;
  std::vector<Summary<Op>> kept_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Settings& settings,
                                  const std::vector<std::int64_t>& offsets,
                                  const assay::Problem& problem) {
  return assay::Reduce::visit(
      problem, [&]<class Op>(const assay::Reduce::Args<Op>& /*args*/) -> std::unique_ptr<Judge> {
        return std::make_unique<JudgeOf<Op>>(settings, offsets);
      });
}

}  // namespace reduce_reference
