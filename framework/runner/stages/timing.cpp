#include "runner/stages/timing.hpp"

#include "analysis/comparison.hpp"
#include "model/detectors.hpp"

#include <assay/random.hpp>

namespace assay {
namespace {

constexpr int verdict_workers = 2;
constexpr int max_verdict_rounds = 200;
constexpr int max_plain_rounds = 50;

struct Participant {
  const SelectedVariant* variant;
  VariantResult* entry;
  Sample pilot{};
  double cost_s = 0;  ///< The cost of one sample.
  int rounds = 0;

  bool has_passed() const { return entry->outcome == Outcome::passed; }
};

/// The minimum number of rounds is enough for a pair whose pilot times are over 1.5x apart.
bool are_close(const Sample& a, const Sample& b) {
  const auto near = [](double x, double y) { return x < 1.5 * y && y < 1.5 * x; };
  return near(a.run_ms, b.run_ms) || near(a.prepare_ms + a.run_ms, b.prepare_ms + b.run_ms);
}

class CaseTimer {
 public:
  CaseTimer(Evaluator& evaluator, PlannedCase& planned, const TimingOptions& options,
            std::vector<Participant> participants)
      : evaluator_(evaluator),
        planned_(planned),
        options_(options),
        participants_(std::move(participants)) {}

  void run(const Progress& progress) {
    run_pilot();
    CaseResult& result = planned_.result;
    const std::optional<Participant> controlled = fastest_subject();
    if (controlled) {
      result.control = {controlled->entry->variant, Outcome::passed};
      participants_.emplace_back(*controlled).entry = &result.control;
    }
    controlled ? plan_for_verdict() : plan_equal_shares();

    const int workers = controlled ? verdict_workers : 1;
    const int rounds = std::ranges::max(participants_, {}, &Participant::rounds).rounds;
    for (int round = 0; round < rounds; ++round) {
      const int worker = round / (rounds / workers);
      const int in_worker = round % (rounds / workers);
      if (worker > 0 && in_worker == 0) evaluator_.restart();
      progress(static_cast<double>(round) / rounds, "timing " + result.label);
      // A variant cannot tell which rounds are judged. Its last in each worker always is.
      const bool judged = Random(options_.seed, -3).uniform(round) < judged_share_ ||
                          std::ranges::any_of(participants_, [&](const Participant& one) {
                            return in_worker + 1 == one.rounds / workers;
                          });
      for (Participant* participant : shuffled(round)) {
        if (in_worker < participant->rounds / workers)
          take_sample(*participant, worker, round, judged);
      }
    }
    if (controlled && is_failure(result.control.outcome))
      controlled->entry->fail(result.control.outcome, result.control.reason,
                              result.control.detector);
  }

 private:
  void take_sample(Participant& participant, int worker, int round, bool judged) {
    if (!participant.has_passed()) return;
    const Evaluation found = evaluator_.sample(planned_, *participant.variant,
                                               {planned_.result.wall_clock, options_.warm_cache,
                                                Random(options_.seed, -4).bits(round) | 1, judged});
    VariantResult& entry = *participant.entry;
    participant.cost_s = found.cost_s;
    if (!found.result.unrepeated.empty()) entry.unrepeated = found.result.unrepeated;
    if (found.result.outcome != Outcome::passed)
      return entry.fail(found.result.outcome, found.result.reason, detector::timed_output);
    const Sample& sample = found.result.samples.at(0);
    entry.samples.push_back({worker, round, sample.prepare_ms, sample.run_ms});
  }

  /// Takes one judged sample of each, and one that is not. The rounds are fixed from these, so they
  /// are then discarded.
  void run_pilot() {
    double round_s[2] = {};
    for (const int round : {0, 1}) {
      for (Participant& participant : participants_) {
        take_sample(participant, 0, -1 - round, round == 0);
        if (participant.has_passed()) participant.pilot = participant.entry->samples.back();
        participant.entry->samples.clear();
        round_s[round] += participant.cost_s;
      }
    }
    // New inputs need a new reference. Judging may take as long as the rest of a round.
    judged_share_ = round_s[0] <= 2 * round_s[1] ? 1 : round_s[1] / (round_s[0] - round_s[1]);
    for (Participant& participant : participants_)
      participant.cost_s *= std::clamp(round_s[0] / round_s[1], 1.0, 2.0);
  }

  std::optional<Participant> fastest_subject() const {
    std::optional<Participant> fastest;
    for (const Participant& participant : participants_) {
      if (!participant.has_passed() || !participant.variant->record.subject) continue;
      if (!fastest || participant.pilot.run_ms < fastest->pilot.run_ms) fastest = participant;
    }
    return fastest;
  }

  int rounds_costing(double round_s, int max_rounds) const {
    const double affordable = std::min<double>(options_.budget_s / round_s, max_rounds);
    const int wanted = options_.rounds != 0 ? options_.rounds : static_cast<int>(affordable);
    const int rounds =
        ceil_div(std::max(wanted, options_.min_rounds), verdict_workers) * verdict_workers;
    return rounds * options_.repetitions;
  }

  void plan_equal_shares() {
    for (Participant& participant : participants_) {
      participant.rounds = rounds_costing(
          participant.cost_s * static_cast<double>(participants_.size()), max_plain_rounds);
    }
  }

  /// Spends the budget on the variants that are close to one that they will be compared with.
  void plan_for_verdict() {
    const auto is_contested = [&](const Participant& one) {
      return std::ranges::any_of(participants_, [&](const Participant& other) {
        const bool compared = other.variant == one.variant ||
                              are_compared(one.variant->record, other.variant->record);
        return &other != &one && compared && are_close(one.pilot, other.pilot);
      });
    };
    double round_s = 0;
    for (const Participant& one : participants_) round_s += is_contested(one) ? one.cost_s : 0;
    for (Participant& one : participants_) {
      one.rounds = options_.rounds != 0 || is_contested(one)
                       ? rounds_costing(round_s, max_verdict_rounds)
                       : options_.min_rounds;
    }
  }

  std::vector<Participant*> shuffled(int round) {
    std::vector<Participant*> order;
    order.reserve(participants_.size());
    for (Participant& participant : participants_) order.push_back(&participant);
    const Random random(options_.seed, round);  // std::shuffle differs between libraries.
    // The control repeats the subject's inputs, so it comes last: the subject must meet them first.
    const bool controlled = order.back()->entry == &planned_.result.control;
    for (std::int64_t i = std::ssize(order) - (controlled ? 2 : 1); i > 0; --i)
      std::swap(order[i], order[random.bits(i) % (i + 1)]);
    return order;
  }

  Evaluator& evaluator_;
  PlannedCase& planned_;
  const TimingOptions& options_;
  std::vector<Participant> participants_;
  double judged_share_ = 1;
};

}  // namespace

int min_rounds_for(const std::vector<Job>& jobs) {
  std::size_t comparisons = 0;
  for (const Job& job : jobs) {
    std::vector<const VariantRecord*> records;
    records.reserve(job.variants.size());
    for (const SelectedVariant& variant : job.variants) records.push_back(&variant.record);
    comparisons +=
        comparisons_among(records) *
        std::ranges::count_if(job.cases, [](const PlannedCase& c) { return c.result.timed; });
  }
  return ceil_div(min_samples(risk_of_each(comparisons)), verdict_workers) * verdict_workers;
}

void time_case(Evaluator& evaluator, const Job& job, PlannedCase& planned,
               const TimingOptions& options, const Progress& progress) {
  CaseResult& result = planned.result;
  std::vector<Participant> participants;
  bool lacks_samples = false;
  for (const SelectedVariant& variant : job.variants) {
    VariantResult& entry = *result.entry(variant.record.name);
    if (entry.outcome != Outcome::passed) continue;
    if (entry.samples.empty() && options.filter && !options.filter(entry.variant, result)) continue;
    participants.push_back({&variant, &entry});
    lacks_samples = lacks_samples || entry.samples.empty();
    // Events on the stream would miss a variant's allocations and waits.
    if (variant.record.has("allocates") || variant.record.has("synchronises"))
      result.wall_clock = true;
  }
  if (lacks_samples) CaseTimer(evaluator, planned, options, participants).run(progress);
}

}  // namespace assay
