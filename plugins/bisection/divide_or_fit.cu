// Divide and conquer where it deflates, and root_fit's search where it does not.
//
// Idea    A matrix's shape does not say which is faster, so a large one is divided until a merge
//         has too many live poles. The device then leaves that matrix to the search, and the host
//         never waits to hear which it was. A small problem goes straight to the search.
// Work    That of the one that finishes. Up to n = 65,536, giving up costs about a millisecond.
// Bytes   Workspace: that of both, for a large problem.
#include "common/fit_rounds.cuh"
#include "divide/launches.cuh"

#include <optional>

namespace bisection {
namespace {

/// Each matrix has a frame for either method, and one of the two selects nothing.
template <class T>
struct Handover {
  const Frame<T>* whole;
  Frame<T>* dividing;
  Frame<T>* searching;
};

template <class T>
struct Begin {
  __device__ void operator()(int matrix) const {
    frames.dividing[matrix] = frames.whole[matrix];
    frames.searching[matrix] = {};
  }
  Handover<T> frames;
};

/// A thread looks at one merge. Those of one matrix that give up all write the same.
template <class T>
struct GiveUp {
  __device__ void operator()(int merge) const {
    const int matrix = merge / merges;
    if (level.live_at(matrix * level.args.n + merge % merges * 2 * level.half) <= most_live) return;
    frames.dividing[matrix] = {};
    frames.searching[matrix] = frames.whole[matrix];
  }
  Handover<T> frames;
  divide::Level<T> level;
  int merges;  ///< Those of each matrix.
  int most_live;
};

template <class T>
class Division {
 public:
  /// The limits are where the search takes two to three times as long as giving up does.
  static bool is_worth_trying(const Args<T>& args) {
    const double pairs = 1.0 * args.n * args.capacity() * args.batch;
    return !args.by_value && args.n >= 8192 && args.capacity() >= args.n / 4 &&
           pairs >= (sizeof(T) == 8 ? 4e8 : 1.2e9);
  }

  Division(const Framed<T>& framed, assay::Context& context)
      : frames_{framed.frames, context.workspace.take<Frame<T>>(framed.args.batch).data(),
                context.workspace.take<Frame<T>>(framed.args.batch).data()},
        level_(framed.args, frames_.dividing, context.workspace),
        launches_(level_.rows, context) {}

  /// Returns the frames of what is left to search.
  Frame<T>* run() const {
    const Args<T>& args = level_.args;
    // A random matrix has up to about 150 live poles in a merge.
    const int most_live = std::max(250, args.n / 1024);
    launches_.for_each(args.batch, Begin<T>{frames_});
    divide::solve(level_, launches_, [&](const divide::Level<T>& done) {
      if (2 * done.half <= most_live || done.is_top()) return;
      const int merges = ceil_div(args.n, 2 * done.half);
      launches_.for_each(args.batch * merges, GiveUp<T>{frames_, done, merges, most_live});
    });
    return frames_.searching;
  }

 private:
  Handover<T> frames_;
  divide::Level<T> level_;
  divide::Launches launches_;
};

template <class T>
struct Plan {
  Plan(const Args<T>& args, assay::Context& context) : search(args, context) {
    if (Division<T>::is_worth_trying(args)) division.emplace(search.framed, context);
  }

  fit::Plan<T> search;
  std::optional<Division<T>> division;
};

struct DivideOrFit {
  static constexpr assay::About about{
      .idea = "divides a large matrix while it deflates, and otherwise searches as root_fit does",
      .deterministic = true};
  static constexpr assay::Option options[] = {fit::probes_option};

  template <class T>
  static Plan<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const Plan<T> plan = reserve(args, context);
    if (!plan.division) return fit::run(plan.search, stream);
    set_up(plan.search.framed, stream);
    fit::Plan<T> rest = plan.search;
    rest.framed.frames = plan.division->run();
    fit::search(rest, stream);
    refine(plan.search.framed, stream);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::DivideOrFit)
