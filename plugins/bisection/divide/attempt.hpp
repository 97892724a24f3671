// Divide and conquer that gives up on a matrix once a merge has too many live poles, and leaves it
// to a search. A matrix's shape does not say which of the two is faster.
#pragma once

#include "merges.hpp"

#include <algorithm>

namespace bisection::divide {

/// Each matrix has a frame for either method, and one of the two selects nothing.
template <class T>
struct Handover {
  const Frame<T>* whole;
  Frame<T>* dividing;
  Frame<T>* searching;
};

template <class T>
struct Begin {
  ASSAY_HOST_DEVICE void operator()(int matrix) const {
    frames.dividing[matrix] = frames.whole[matrix];
    frames.searching[matrix] = {};
  }
  Handover<T> frames;
};

/// A thread looks at one merge. Those of one matrix that give up all write the same.
template <class T>
struct GiveUp {
  ASSAY_HOST_DEVICE void operator()(int merge) const {
    const int matrix = merge / merges;
    if (level.live_at(matrix * level.args.n + merge % merges * 2 * level.half) <= most_live) return;
    frames.dividing[matrix] = {};
    frames.searching[matrix] = frames.whole[matrix];
  }
  Handover<T> frames;
  Level<T> level;
  int merges;  ///< Those of each matrix.
  int most_live;
};

template <class T>
class Attempt {
 public:
  /// The limits are where the search takes two to three times as long as giving up does.
  static bool is_worth_trying(const Args<T>& args) {
    const double pairs = 1.0 * args.n * args.capacity() * args.batch;
    return !args.by_value && args.n >= 8192 && args.capacity() >= args.n / 4 &&
           pairs >= (sizeof(T) == 8 ? 4e8 : 1.2e9);
  }

  Attempt(const Args<T>& args, const Frame<T>* whole, assay::Workspace& workspace)
      : frames_{whole, workspace.take<Frame<T>>(args.batch).data(),
                workspace.take<Frame<T>>(args.batch).data()},
        level_(args, frames_.dividing, workspace) {}

  int rows() const { return level_.rows; }

  /// Returns the frames of what is left to search.
  template <class Executor>
  Frame<T>* run(const Executor& executor) const {
    const Args<T>& args = level_.args;
    // A random matrix has up to about 150 live poles in a merge.
    const int most_live = std::max(250, args.n / 1024);
    executor.for_each(args.batch, Begin<T>{frames_});
    solve(level_, executor, [&](const Level<T>& done) {
      if (2 * done.half <= most_live || done.is_top()) return;
      const int merges = ceil_div(args.n, 2 * done.half);
      executor.for_each(args.batch * merges, GiveUp<T>{frames_, done, merges, most_live});
    });
    return frames_.searching;
  }

 private:
  Handover<T> frames_;
  Level<T> level_;
};

}  // namespace bisection::divide
