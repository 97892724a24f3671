#include "worker/check/checker.hpp"

#include "base/text.hpp"
#include "worker/check/one_change.hpp"
#include "worker/check/process_leaks.hpp"
#include "worker/check/recurrence.hpp"
#include "worker/check/stream_order.hpp"
#include "worker/load/library.hpp"
#include "worker/load/python.hpp"

#include <thread>
#include <utility>

namespace assay {
namespace {

/// A check with this much time to repeat also waits for threads that are left spinning.
constexpr double long_check_ms = 100;
/// A failure that a step is blamed for must happen this many more times in that step.
constexpr int retries = 6;
/// A plan and its threads may keep this much undeclared memory, too little to affect a verdict.
constexpr std::int64_t free_allowance_bytes = 256 << 10;
/// A heap leak counts only if it remains after this wait, in each of this many further plans.
constexpr std::chrono::milliseconds settling_time{5};
constexpr int settled_confirmations = 8;
/// A process that is starting takes a GPU's memory at a steady rate, as a leak does. So a finding
/// must show in this many more series of plans, each after this wait.
constexpr int later_series = 2;
constexpr std::chrono::milliseconds series_gap{250};

class Checker {
 public:
  Checker(StagedCase& staged, Plan& plan, const Announce& announce)
      : staged_(staged),
        device_(staged.device()),
        plan_(plan),
        trial_(staged, plan, announce),
        result_{.workspace_bytes = plan.workspace_bytes()} {}

  Checked check(Effort effort) {
    bool worker_tainted = false;
    try {
      first_run();
      if (effort.reported) result_.weak_bound = zeros_would_pass();
      if (!effort.once) later_steps(effort);
      if (effort.once && effort.misaligned) misalign();
      result_.outcome = Outcome::passed;
    } catch (const Violation& violation) {
      result_.fail(Outcome::wrong, violation.reason, violation.detector);
      worker_tainted = violation.taints_worker;
    } catch (const Error& error) {
      // An exception leaves Python sound unless the GPU has faulted, and a new worker takes
      // seconds.
      if (!plan_.in_python() || error.status() != ASSAY_FAILED) throw;
      device_.synchronise();
      result_.fail(Outcome::crashed, trial_.step().in_context(error.what()), detector::status);
    }
    result_.error_share = trial_.error_share();
    result_.relative_error = trial_.relative_error();
    if (!worker_tainted) plan_.destroy();
    return {result_, worker_tainted};
  }

 private:
  void later_steps(Effort effort) try {
    const double run_ms = second_run();
    if (effort.slow_ms > 0 && run_ms > effort.slow_ms) return;
    new_data(true);
    if (!staged_.is_large()) {
      one_change();
      repeat(effort);
    }
    new_data(false);
    new_plans(effort);
    plan_.create();
    misalign();
    if (staged_.is_large()) return;
    other_placements();
    check_stream_use();
    check_process(effort.repeat_ms >= long_check_ms);
  } catch (const Error& error) {
    if (error.status() != ASSAY_UNSUPPORTED) throw;
    throw Error(ASSAY_FAILED, concat("declined a case that it had accepted: ", error.what()));
  }

  MemoryUse meter(const Device::Work& work) {
    if (!plan_.in_python() || device_.stream() == nullptr) return device_.meter(work);
    MemoryUse use;
    const MemoryUse pooled = meter_pools([&] { use = device_.meter(work); });
    return {std::max(use.peak, pooled.peak), use.net + pooled.net};
  }

  void poison(int in_workspace, int in_outputs) {
    trial_.workspace().enqueue_poison(in_workspace);
    staged_.buffers().poison_outputs(in_outputs);
  }

  void run(std::optional<int> output_poison) {
    if (output_poison) staged_.buffers().poison_outputs(*output_poison);
    trial_.run();
    trial_.inspect();
  }

  /// Makes a new plan and runs it once.
  MemoryUse start(int workspace_poison, int output_poison) {
    plan_.destroy();
    poison(workspace_poison, output_poison);
    const Device::Work create = [this] {
      plan_.create();
      device_.synchronise();
    };
    const MemoryUse use = meter([&] {
      result_.create_ms = wall_ms(create);
      trial_.prepare();
      trial_.run();
      device_.synchronise();
    });
    trial_.inspect();
    return use;
  }

  void first_run() {
    if (changed_arithmetic_on_loading(source_of(plan_.spec().file))) {
      throw Violation{detector::settings,
                      "changes the rounding mode or flushes subnormals when it is loaded, as a "
                      "library linked with -ffast-math does"};
    }
    trial_.begin({});
    try {
      first_use_ = start(poisons[0], poisons[0]);
    } catch (Violation& violation) {
      if (violation.detector != detector::judge || !passes([&] { start_anew(0); })) throw;
      for (int count = 0; count < retries; ++count) {
        if (passes([&] { start_anew(poisons[0]); }) || !passes([&] { start_anew(0); }))
          throw intermittent(violation);
      }
      throw Violation{
          detector::poison,
          "is right only if its output and workspace hold zeros beforehand: " + violation.reason};
    }
  }

  /// Returns how long the run kept the host. Its poison is new too, and may be what is to blame.
  double second_run() try {
    trial_.begin({detector::second_run, "on a second run of one plan"});
    staged_.buffers().poison_outputs(poisons[1]);
    const double run_ms = wall_ms([&] { trial_.run(); });
    trial_.inspect();
    return run_ms;
  } catch (const Violation& violation) {
    if (violation.detector == detector::second_run && passes([&] { start_anew(poisons[0]); }))
      confirming(detector::poison, [&] { start_anew(poisons[1], other_poison()); });
    throw;
  }

  static Step other_poison() {
    return {detector::poison, "with different poison in its workspace and output"};
  }

  void start_anew(int poison, const Step& step = {}) {
    plan_.destroy();  // A thread of the old plan could otherwise do the work on the new inputs.
    trial_.begin(step);
    start(poison, poison);
  }

  static bool passes(const Device::Work& step) try {
    step();
    return true;
  } catch (const Violation& violation) {
    if (violation.taints_worker) throw;
    return false;
  }

  static Violation intermittent(const Violation& seen) {
    return {detector::repeats,
            "is wrong only on some calls with the same input, such as its first: " + seen.reason};
  }

  /// Runs a step whose conditions would be blamed for a wrong output, and confirms that blame.
  static void confirming(const char* blamed, const Device::Work& step) {
    try {
      step();
    } catch (const Violation& violation) {
      if (violation.detector != blamed || violation.taints_worker) throw;
      for (int count = 0; count < retries; ++count) {
        if (passes(step)) throw intermittent(violation);
      }
      throw;
    }
  }

  /// The outputs of a run must be in place.
  bool zeros_would_pass() {
    const std::uint64_t actual = trial_.inspect_side_effects();
    for (Slot& slot : staged_.buffers().slots()) {
      if (slot.is_output()) slot.memory->enqueue_poison(0);
    }
    const std::uint64_t zeros = trial_.inspect_side_effects();
    return zeros != actual && staged_.judge(plan_.accuracy(), zeros).passed;
  }

  void one_change() {
    const Step step{detector::new_data, "when the input differed from the last in one element"};
    if (!run_with_one_change(staged_, trial_, step)) return;
    trial_.begin(step);
    run(std::nullopt);
  }

  void check_process(bool wait_for_threads) {
    if (device_.stream() != nullptr) return;  // The CUDA driver maps memory and spins by itself.
    const auto leak = process_leak([&] {
      trial_.begin({detector::leak, "with a new plan"});
      plan_.create();
      trial_.prepare();
      trial_.run();
      plan_.destroy();
    });
    if (leak) throw Violation{detector::leak, "leaks " + *leak + " with each plan", true};
    if (wait_for_threads && has_spinning_thread())
      throw Violation{detector::leak, "leaves a thread spinning after its plan is destroyed", true};
  }

  /// Runs on the other draws. The outputs and the workspace keep what the last run left in them.
  void new_data(bool shared) {
    for (std::size_t draw = 1; draw < staged_.draws(); ++draw) {
      if (staged_.shares_plan(draw) != shared) continue;
      trial_.begin({detector::new_data, shared ? "when one plan was run on new data"
                                               : "when one plan was prepared again for new data"},
                   draw);
      if (!shared) trial_.prepare();
      run(std::nullopt);
    }
  }

  /// A case with many items may use threads, and is repeated for as long as the effort allows.
  void repeat(Effort effort) {
    const std::size_t draws = staged_.draws() > 1 && staged_.shares_plan(1) ? 2 : 1;
    const std::uint64_t max_repeats =
        std::max<std::uint64_t>(effort.repeats, staged_.buffers().bytes() / 16);
    double spent_ms = 0;
    for (std::uint64_t count = 0; count < max_repeats && spent_ms < effort.repeat_ms; ++count) {
      spent_ms += wall_ms([&] {
        trial_.begin({detector::repeats, concat("on repeat ", count + 1, " of one plan")},
                     count % draws);
        run(poisons[count % std::size(poisons)]);
      });
    }
  }

  struct PerPlan {
    std::int64_t taken, leaked;
  };

  /// Meters new plans until it is clear what each takes and leaks.
  PerPlan meter_plans(bool declared) {
    Recurrence peaks(first_use_.exact, declared ? INT64_MAX : free_allowance_bytes);
    Recurrence leaks(first_use_.exact, 0);
    for (bool affordable = true;
         peaks.needs_another(affordable) || leaks.needs_another(affordable);) {
      MemoryUse use;
      confirming(detector::poison, [&] {
        trial_.begin(other_poison());
        use = start(poisons[1], poisons[2]);
      });
      peaks.add(use.exact || use.net >= 0 ? use.peak : use.net);
      const MemoryUse ending = meter([&] {
        plan_.destroy();
        device_.synchronise();  // Stream-ordered frees take effect only now.
      });
      leaks.add(use.net + ending.net);
      affordable = can_leak(use.net + ending.net);
    }
    return {peaks.bytes(), first_use_.exact ? leaked_once_settled(leaks.bytes()) : leaks.bytes()};
  }

  /// Checks for leaks and undeclared allocations. The code is loaded by now, so it is not counted.
  void new_plans(Effort effort) {
    const bool declared = plan_.has(ASSAY_ALLOCATES) || plan_.in_python();
    auto [taken, leaked] = meter_plans(declared);
    for (int count = 0; count < later_series && !first_use_.exact && can_leak(leaked) &&
                        (leaked > 0 || (!declared && taken > free_allowance_bytes));
         ++count) {
      std::this_thread::sleep_for(series_gap);
      const PerPlan again = meter_plans(declared);
      taken = std::min(taken, again.taken);
      leaked = std::min(leaked, again.leaked);
    }
    if (!declared && first_use_.exact) taken = std::max(taken, first_use_.peak);
    if (leaked > 0)
      throw Violation{detector::leak,
                      concat("leaks ", human_bytes(leaked), " or more with each plan"), true};
    if (!declared && taken > free_allowance_bytes) {
      throw Violation{detector::allocation,
                      concat("allocates ", human_bytes(taken),
                             " beyond its workspace, and does not declare it")};
    }
    if (effort.reported && plan_.has(ASSAY_ALLOCATES) && !first_use_.exact)
      taken = std::max(taken, transient_peak());
    if (declared) result_.workspace_bytes += taken;
  }

  /// Returns the median peak memory of three plans. A call must wait for the stream before it frees
  /// memory, so delaying the stream makes even a short call hold it long enough to be seen.
  std::int64_t transient_peak() {
    const auto hold_stream = [&] {
      for (int i = 0; i < 8; ++i) device_.enqueue_delay();
    };
    std::int64_t peaks[3];
    for (std::int64_t& peak : peaks) {
      trial_.begin({detector::allocation, "with a new plan"});
      peak = device_.watched_peak([&] {
        plan_.create();
        if (plan_.has_prepare()) hold_stream();
        trial_.prepare();
        hold_stream();
        trial_.run();
        device_.synchronise();
      });
      plan_.destroy();
      device_.synchronise();
    }
    std::ranges::sort(peaks);
    return peaks[1];
  }

  bool can_leak(std::int64_t bytes) const { return std::cmp_less(bytes, device_.free_bytes() / 4); }

  /// Measures a leak again after a wait. A thread frees its memory when it exits, which can be
  /// after the call returns. OpenMP ends threads that way whenever a team is smaller than the last.
  std::int64_t leaked_once_settled(std::int64_t leaked) {
    for (int count = 0; count < settled_confirmations && leaked > 0 && can_leak(leaked); ++count) {
      trial_.begin({detector::leak, "with a new plan"});
      const MemoryUse life = device_.meter([&] {
        plan_.create();
        trial_.prepare();
        trial_.run();
        plan_.destroy();
        std::this_thread::sleep_for(settling_time);
      });
      leaked = std::min(leaked, life.net);
    }
    return leaked;
  }

  void place(Placement placement, const char* blamed, const char* context, bool skewed = false) {
    confirming(blamed, [&] {
      trial_.begin({blamed, context}, 0, placement, skewed);
      poison(poisons[0], poisons[0]);
      trial_.prepare();
      run(std::nullopt);
    });
  }

  void misalign() {
    place(Placement::misaligned, detector::misalignment,
          "with buffers aligned no further than it declares");
  }

  void other_placements() {
    if (staged_.buffers().slots().size() > 1)
      place(Placement::misaligned, detector::misalignment,
            "with each buffer at another offset from alignment", true);
    place(Placement::after_guard_page, detector::guard_page,
          "with each buffer's start against an unmapped page");
    place(Placement::before_guard_page, detector::guard_page,
          "with each buffer's end against an unmapped page");
  }

  void check_stream_use() {
    if (device_.stream() == nullptr || plan_.has(ASSAY_SYNCHRONISES)) return;
    trial_.begin({detector::stream_order,
                  "with its inputs delivered, and its outputs taken, in stream order"});
    run_in_stream_order(staged_, trial_);
    trial_.inspect();

    if (plan_.has(ASSAY_ALLOCATES)) return;
    trial_.begin({detector::stream_capture, "under stream capture"});
    const auto capture_violation = device_.capture_violation([&] {
      trial_.prepare();
      trial_.run();
    });
    if (capture_violation) throw Violation{detector::stream_capture, *capture_violation, true};
  }

  StagedCase& staged_;
  Device& device_;
  Plan& plan_;
  Trial trial_;
  VariantResult result_;
  MemoryUse first_use_;
};

}  // namespace

Checked check(StagedCase& staged, Plan& plan, Effort effort, const Announce& announce) {
  return Checker(staged, plan, announce).check(effort);
}

Array apply(StagedCase& staged, Plan& plan) {
  Trial trial(staged, plan, [](const Step& /*step*/, const std::vector<GuardPage>& /*pages*/) {});
  trial.begin({});
  trial.workspace().enqueue_poison(poisons[0]);
  staged.buffers().poison_outputs(poisons[0]);
  plan.create();
  trial.prepare();
  trial.run();
  try {
    trial.inspect_side_effects();
  } catch (const Violation& violation) {
    throw Error(ASSAY_FAILED, violation.reason);
  }
  return staged.buffers().result();
}

VariantResult judge_applied(StagedCase& staged, const Plan& plan) {
  const Judgement judgement = staged.judge(plan.accuracy(), 0);
  VariantResult entry{.outcome = Outcome::passed, .error_share = judgement.error_share};
  if (!judgement.passed) entry.fail(Outcome::wrong, judgement.reason, detector::judge);
  return entry;
}

}  // namespace assay
