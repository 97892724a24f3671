#include "campaign/shrink.hpp"

#include "campaign/sweep.hpp"
#include "results/detectors.hpp"
#include "support/text.hpp"

#include <chrono>
#include <set>

namespace assay {
namespace {

constexpr std::chrono::seconds budget{3};
constexpr double repeat_ms = 20;

/// One number in a setting's value.
struct Size {
  std::size_t setting;
  std::size_t part;
};

/// The smallest first.
std::set<std::int64_t> lower_values(std::int64_t value) {
  std::set<std::int64_t> values{1, 2};
  for (std::int64_t part = value / 2; part > 2; part /= 4) values.insert(part);
  for (std::int64_t step = value / 4; step > 0; step /= 4) values.insert(value - step);
  values.insert(value - 1);
  std::erase_if(values, [&](std::int64_t lower) { return lower < 1 || lower >= value; });
  return values;
}

class Shrinker {
 public:
  Shrinker(Lab& lab, const Field& field, const ScheduledCase& failed, const Contestant& contestant,
           const Entry& entry)
      : lab_(lab),
        field_(field),
        contestant_(contestant),
        original_(entry),
        spec_(failed.spec),
        best_(parse_sweep(words(failed.blank.label))) {}

  /// Nothing if no smaller case fails.
  std::optional<CaseResult> search() {
    bool shrunk = false;
    for (bool again = true; again;) {
      again = false;
      for (const Size& size : sizes()) {
        while (lower(size)) shrunk = again = true;
      }
    }
    if (!shrunk) return std::nullopt;
    lab_.replace_workers();
    return failure_on(best_);
  }

 private:
  std::vector<Size> sizes() const {
    std::vector<Size> found;
    for (std::size_t i = 0; i < best_.size(); ++i) {
      const ParameterInfo* parameter = find_by_name(field_.operation->parameters, best_[i].name);
      if (parameter == nullptr || parameter->kind == ASSAY_REAL) continue;
      const std::vector<std::string> parts = split(best_[i].values[0], 'x');
      for (std::size_t part = 0; part < parts.size(); ++part) {
        if (parse_integer(parts[part])) found.push_back({i, part});
      }
    }
    return found;
  }

  bool lower(const Size& size) {
    std::vector<std::string> parts = split(best_[size.setting].values[0], 'x');
    for (const std::int64_t value : lower_values(parse_integer(parts[size.part]).value_or(0))) {
      if (std::chrono::steady_clock::now() > deadline_) break;
      Sweep candidate = best_;
      parts[size.part] = std::to_string(value);
      candidate[size.setting].values = {join(parts, "x")};
      if (!failure_on(candidate)) continue;
      best_ = candidate;
      return true;
    }
    return false;
  }

  std::optional<CaseResult> failure_on(const Sweep& candidate) {
    CaseResult result;
    try {
      spec_.settings = expand(candidate, field_.operation->parameters, "parameter").at(0);
      result.label = describer_.describe_case(spec_).label;
    } catch (const Error&) {  // There is no such case.
      return std::nullopt;
    }
    lab_.check(spec_, contestant_, repeat_ms, result);
    const Entry& entry = result.entries[0];
    if (entry.outcome != original_.outcome || entry.detector != original_.detector)
      return std::nullopt;
    return result;
  }

  Lab& lab_;
  const Field& field_;
  const Contestant& contestant_;
  const Entry& original_;
  CaseSpec spec_;
  Sweep best_;
  Supervisor describer_{{cpu_device}, 0};
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + budget;
};

}  // namespace

void shrink(Lab& lab, const Field& field, const ScheduledCase& failed, const Contestant& contestant,
            Entry& entry) {
  // A file fixes the sizes, each hang costs a time-out, and a check does not time.
  if (!failed.spec.inputs.empty() || entry.outcome == Outcome::timed_out ||
      entry.detector == detector::timed_output)
    return;
  try {
    if (const auto small = Shrinker(lab, field, failed, contestant, entry).search()) {
      entry.shrunk_label = small->label;
      entry.shrunk_reason = small->entries[0].reason;
    }
  } catch (const std::runtime_error&) {
    // The operation failed on a case that nobody asked for. The failure stands as it was found.
  }
}

}  // namespace assay
