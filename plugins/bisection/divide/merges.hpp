// Divide and conquer for eigenvalues alone, in linear memory, on either device.
//
// The matrix is torn into single rows, which are merged in pairs, level by level (Cuppen 1981). A
// merge needs only the last row of its left part's eigenvectors and the first row of its right
// part's, so each part keeps just those two rows. A pole that the merge barely couples, or that
// coincides with another, is deflated: it is already an eigenvalue. On a random matrix only about a
// hundred poles survive in each merge, so the work is nearly linear. If none deflate it is
// quadratic.
//
// Each step is a function of one row of the batch. A Machine has `for_each(count, step)`, and
// `exclusive_sum(values, count)` in place.
#pragma once

#include "../common/frame.hpp"
#include "secular.hpp"

#include <assay/variant.hpp>

namespace bisection::divide {

/// The eigenvalues of each part, and the first and the last entry of their eigenvectors.
struct Spectra {
  Spectra(std::int64_t rows, assay::Workspace& workspace)
      : values(workspace.take<double>(rows).data()),
        firsts(workspace.take<double>(rows).data()),
        lasts(workspace.take<double>(rows).data()) {}

  ASSAY_HOST_DEVICE void set(int i, double value, double first, double last) const {
    values[i] = value;
    firsts[i] = first;
    lasts[i] = last;
  }

  double* values;
  double* firsts;
  double* lasts;
};

/// The rows of one merge. The right part may be empty.
struct Merge {
  int begin;
  int middle;
  int end;
  double rho;
  double negligible;  ///< Deflation may change the matrix by this much.
};

/// Returns the place of `i` in the merger of two ascending lists, from `begin` and from `middle`.
ASSAY_HOST_DEVICE inline int merged_place(const double* values, int begin, int middle, int end,
                                          int i) {
  const bool is_left = i < middle;
  int low = is_left ? middle : begin;
  for (int high = is_left ? end : middle; low < high;) {
    const int probe = low + (high - low) / 2;
    const bool comes_first = is_left ? values[probe] < values[i] : values[probe] <= values[i];
    (comes_first ? low : high) = comes_first ? probe + 1 : probe;
  }
  return low + (i - middle);
}

enum class Step {
  tear,
  interleave,
  list,
  rotate,
  mark,
  separate,
  solve,
  refit,
  project,
  sort,
  write
};

template <class T>
struct Level {
  Level(const Args<T>& of, const Frame<T>* its_frames, assay::Workspace& workspace)
      : args(of),
        frames(its_frames),
        rows(of.n * of.batch),
        sorted(rows, workspace),
        mixed(rows, workspace),
        z(workspace.take<double>(rows).data()),
        live_z(workspace.take<double>(rows).data()),
        roots(workspace.take<Root>(rows).data()),
        before(workspace.take<int>(rows + 1).data()),
        listed(workspace.take<int>(rows).data()) {}

  template <Step Which>
  ASSAY_HOST_DEVICE void take(int i) const {
    switch (Which) {
      case Step::tear: return tear(i);
      case Step::interleave: return interleave(merge_of(i), i);
      case Step::list: return list(i);
      case Step::rotate: return rotate(merge_of(i), i);
      case Step::mark: before[i] = z[i] != 0 ? 1 : 0; return;
      case Step::separate: return separate(merge_of(i), i);
      case Step::solve: return find_root(merge_of(i), i);
      case Step::refit: return refit(merge_of(i), i);
      case Step::project: return project(merge_of(i), i);
      case Step::sort: return sort(merge_of(i), i);
      case Step::write: return write(i);
    }
  }

  ASSAY_HOST_DEVICE bool is_top() const { return 2 * half >= args.n; }

  /// Returns how many poles were live in the merge that holds row i.
  ASSAY_HOST_DEVICE int live_at(int i) const { return live_in(merge_of(i)); }

  Args<T> args;
  const Frame<T>* frames;
  int rows;
  int half = 1;  ///< The rows in a whole part.
  Spectra
      sorted;  ///< Each part ascends. Within a level, it holds the live poles and then the rest.
  Spectra mixed;
  double* z;
  double* live_z;
  Root* roots;
  int* before;  ///< Whether a pole is live, and after the sum how many live ones precede it.
  int* listed;  ///< The places of the live poles.

 private:
  /// A matrix that is not finite selects no eigenvalue, and counts as zero here.
  ASSAY_HOST_DEVICE double scaled(int matrix, T entry) const {
    return frames[matrix].found() > 0 ? std::scalbn(double{entry}, -frames[matrix].exponent) : 0;
  }
  ASSAY_HOST_DEVICE double coupling(int matrix, int row) const {
    return row > 0 && row < args.n ? std::fabs(scaled(matrix, args.offdiagonal_of(matrix)[row - 1]))
                                   : 0;
  }

  ASSAY_HOST_DEVICE Merge merge_of(int i) const {
    const int matrix = i / args.n;
    const int first = matrix * args.n;
    const int row = (i - first) & -2 * half;
    const int middle = row + half < args.n ? row + half : args.n;
    // The scaled matrix's largest entry is at least 1/8. Sums are in f64 for either type.
    return {first + row, first + middle, first + (middle + half < args.n ? middle + half : args.n),
            coupling(matrix, middle), sizeof(T) == 4 ? 0x1p-33 : 0x1p-56};
  }

  ASSAY_HOST_DEVICE int live_in(const Merge& merge) const {
    return before[merge.end] - before[merge.begin];
  }
  ASSAY_HOST_DEVICE Secular secular_of(const Merge& merge) const {
    return {sorted.values + merge.begin, live_z + merge.begin, live_in(merge), merge.rho};
  }

  ASSAY_HOST_DEVICE void tear(int i) const {
    const int matrix = i / args.n;
    const int row = i % args.n;
    const double diagonal = scaled(matrix, args.diagonal_of(matrix)[row]);
    sorted.set(i, diagonal - coupling(matrix, row) - coupling(matrix, row + 1), 1, 1);
  }

  ASSAY_HOST_DEVICE void interleave(const Merge& merge, int i) const {
    const int place = merged_place(sorted.values, merge.begin, merge.middle, merge.end, i);
    const bool is_left = i < merge.middle;
    mixed.set(place, sorted.values[i], is_left ? sorted.firsts[i] : 0,
              is_left && merge.middle < merge.end ? 0 : sorted.lasts[i]);
    const double own = is_left ? sorted.lasts[i] : sorted.firsts[i];
    const bool is_live = merge.rho * std::fabs(own) > merge.negligible;
    z[place] = is_live ? own : 0;
    before[place] = is_live ? 1 : 0;
  }

  ASSAY_HOST_DEVICE void list(int i) const {
    if (z[i] != 0) listed[before[i]] = i;
  }

  /// Live poles that round to the same multiple of 2 * negligible count as equal. The first one's
  /// thread rotates their eigenvectors so that it alone stays coupled.
  ASSAY_HOST_DEVICE void rotate(const Merge& merge, int i) const {
    if (before[i + 1] == before[i]) return;
    const auto cell = [&](int place) {
      return std::rint(mixed.values[place] / (2 * merge.negligible));
    };
    if (before[i] > before[merge.begin] && cell(listed[before[i] - 1]) == cell(i)) return;
    for (int next = before[i + 1]; next < before[merge.end] && cell(listed[next]) == cell(i);
         ++next) {
      const int other = listed[next];
      const double length = std::sqrt(z[i] * z[i] + z[other] * z[other]);
      const double cos = z[i] / length;
      const double sin = z[other] / length;
      const auto turn = [&](double* entries) {
        const double kept = cos * entries[i] + sin * entries[other];
        entries[other] = cos * entries[other] - sin * entries[i];
        entries[i] = kept;
      };
      turn(mixed.firsts);
      turn(mixed.lasts);
      z[i] = length;
      z[other] = 0;
    }
  }

  ASSAY_HOST_DEVICE void separate(const Merge& merge, int i) const {
    const int live = live_in(merge);
    const int earlier = before[i] - before[merge.begin];
    const int place = z[i] != 0 ? merge.begin + earlier : i + live - earlier;
    sorted.set(place, mixed.values[i], mixed.firsts[i], mixed.lasts[i]);
    live_z[place] = z[i];
  }

  ASSAY_HOST_DEVICE void find_root(const Merge& merge, int i) const {
    if (i - merge.begin < live_in(merge)) roots[i] = secular_of(merge).root(i - merge.begin);
  }

  ASSAY_HOST_DEVICE void refit(const Merge& merge, int i) const {
    if (i - merge.begin < live_in(merge))
      z[i] = secular_of(merge).exact_z(i - merge.begin, roots + merge.begin);
  }

  /// The eigenvector of a root has the entries z / (pole - root).
  ASSAY_HOST_DEVICE void project(const Merge& merge, int i) const {
    const int live = live_in(merge);
    if (i >= merge.begin + live)
      return mixed.set(i, sorted.values[i], sorted.firsts[i], sorted.lasts[i]);
    const Root root = roots[i];
    if (is_top()) return mixed.set(i, root.value(), 0, 0);
    double first = 0;
    double last = 0;
    double squares = 0;
    for (int pole = merge.begin; pole < merge.begin + live; ++pole) {
      const double entry = z[pole] / root.to(sorted.values[pole]);
      first += entry * sorted.firsts[pole];
      last += entry * sorted.lasts[pole];
      squares += entry * entry;
    }
    const double length = std::sqrt(squares);
    mixed.set(i, root.value(), first / length, last / length);
  }

  ASSAY_HOST_DEVICE void sort(const Merge& merge, int i) const {
    const int live = live_in(merge);
    sorted.set(merged_place(mixed.values, merge.begin, merge.begin + live, merge.end, i),
               mixed.values[i], mixed.firsts[i], mixed.lasts[i]);
  }

  ASSAY_HOST_DEVICE void write(int i) const {
    const Frame<T>& frame = frames[i / args.n];
    const int rank = i % args.n;
    if (rank < frame.first || rank >= frame.end) return;
    args.values_of(i / args.n)[rank - frame.first] =
        frame.unscaled(clamped(static_cast<T>(sorted.values[i]), frame.all.low, frame.all.high));
  }
};

template <class T, Step Which>
struct Take {
  ASSAY_HOST_DEVICE void operator()(int i) const { level.template take<Which>(i); }
  Level<T> level;
};

template <Step Which, class T, class Machine>
void take(const Level<T>& level, const Machine& machine) {
  machine.for_each(level.rows, Take<T, Which>{level});
}

/// The frames must be set up. `after(level)` follows each level, and may empty a matrix's frame,
/// after which nothing of that matrix is coupled or written.
template <class T, class Machine, class After = void (*)(const Level<T>&)>
void solve(
    Level<T> level, const Machine& machine, After after = [](const Level<T>& /*done*/) {}) {
  take<Step::tear>(level, machine);
  for (; level.half < level.args.n; level.half *= 2) {
    take<Step::interleave>(level, machine);
    machine.exclusive_sum(level.before, level.rows + 1);
    take<Step::list>(level, machine);
    take<Step::rotate>(level, machine);
    take<Step::mark>(level, machine);
    machine.exclusive_sum(level.before, level.rows + 1);
    take<Step::separate>(level, machine);
    take<Step::solve>(level, machine);
    if (!level.is_top()) take<Step::refit>(level, machine);
    take<Step::project>(level, machine);
    take<Step::sort>(level, machine);
    after(level);
  }
  take<Step::write>(level, machine);
}

}  // namespace bisection::divide
