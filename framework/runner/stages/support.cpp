#include "runner/stages/support.hpp"

#include "base/text.hpp"
#include "runner/plan/case_drawer.hpp"

namespace assay {
namespace {

/// Asking runs nothing, so this many slots take about a second, or several if most are declined.
constexpr std::size_t support_slots = 300;

}  // namespace

void compare_support(Evaluator& evaluator, Planner& planner, Job& job, std::uint64_t seed) {
  if (job.variants.size() < 2 || !evaluator.unavailable().empty()) return;
  std::set<std::string> asked;
  std::map<std::vector<bool>, PlannedCase> cheapest;  // By which variants take the case.
  const auto ask = [&](const PlannedCase& planned) {
    if (!asked.insert(planned.result.key()).second) return;
    std::vector<bool> takes;
    takes.reserve(job.variants.size());
    for (const SelectedVariant& variant : job.variants)
      takes.push_back(evaluator.supports(planned, variant));
    if (!contains(takes, true) || !contains(takes, false)) return;
    PlannedCase& known = cheapest.try_emplace(takes, planned).first->second;
    if (planned.cost < known.cost) known = planned;
  };

  for (const PlannedCase& planned : job.cases) {
    if (!planned.result.timed && !planned.result.drawn) ask(planned);
  }
  if (job.domain) {
    CaseDrawer drawer(evaluator, planner, job, seed, false);
    std::vector<Taker> takers;
    takers.reserve(job.variants.size());
    for (const SelectedVariant& variant : job.variants) takers.push_back({&variant});
    const auto schedule = draw_schedule(*job.domain, job.device != cpu_device, seed, 0);
    for (std::size_t i = 0; i < std::min(schedule.size(), support_slots); ++i) {
      drawer.begin_slot();
      for (Taker& taker : takers) {
        const PlannedCase* planned =
            taker.is_exhausted() ? nullptr : drawer.choose(schedule[i], taker);
        if (planned != nullptr) ask(*planned);
      }
    }
  }

  for (const auto& [takes, witness] : cheapest) {
    const std::string key = witness.result.key();
    auto planned =
        std::ranges::find(job.cases, key, [](const PlannedCase& c) { return c.result.key(); });
    if (planned == job.cases.end()) planned = job.cases.insert(planned, witness);
    for (const SelectedVariant& variant : job.variants) {
      if (planned->result.entry(variant.record.name) == nullptr)
        planned->result.entries.push_back(evaluator.entry_for(*planned, variant, {.once = true}));
    }
  }
}

}  // namespace assay
