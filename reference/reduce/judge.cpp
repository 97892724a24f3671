#include "judge.hpp"

#include "summaries.hpp"

#include <assay/reduce/contract.hpp>

namespace reduce_reference {
namespace {

/// With at most this many results, the summaries are cached, and all threads work on each one.
constexpr std::int64_t max_kept = 64;
constexpr std::int64_t min_for_threads = 1 << 16;

template <class Op>
class JudgeOf final : public Judge {
 public:
  JudgeOf(const Settings& settings, const std::vector<std::int64_t>& offsets)
      : settings_(settings), offsets_(offsets), results_(settings.rows * settings.components) {
    if (results_ > max_kept) return;
    constexpr int parts = 64;
    kept_.resize(results_);
#pragma omp parallel for schedule(dynamic) if (settings.elements > min_for_threads)
    for (std::int64_t task = 0; task < results_ * parts; ++task) {
      Summary<Op> part;
      summarise(part, task / parts, task % parts, parts);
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
#pragma omp parallel for schedule(dynamic, 1 + results_ / 4096) reduction(max : largest, relative) reduction(+ : wrong) reduction(min : first) if (kept_.empty() && settings_.elements > min_for_threads)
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

  void summarise(Summary<Op>& summary, std::int64_t result, std::int64_t part,
                 std::int64_t parts) const {
    const std::int64_t row = result / settings_.components;
    const std::int64_t first = settings_.ragged ? offsets_[row] : row * settings_.n;
    const std::int64_t length = settings_.ragged ? offsets_[row + 1] - first : settings_.n;
    const std::int64_t end = first + length * (part + 1) / parts;
    for (std::int64_t i = first + length * part / parts; i < end; ++i) {
      summary.add(settings_.number<T>(i * settings_.components + result % settings_.components));
    }
  }

  template <class Use>
  auto with_summary(std::int64_t result, Use use) {
    if (!kept_.empty()) return use(kept_[result]);
    Summary<Op> summary;
    summarise(summary, result, 0, 1);
    return use(summary);
  }

  const Settings& settings_;
  const std::vector<std::int64_t>& offsets_;
  std::int64_t results_;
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
