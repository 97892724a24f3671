// Divide and conquer for eigenvalues alone, in linear memory, on either device.
//
// The matrix is torn into single rows, which are merged in pairs, level by level (Cuppen 1981). A
// merge needs only the last row of its left part's eigenvectors and the first row of its right
// part's, so each part keeps just those two rows. A pole that the merge barely couples, or that
// coincides with another, is deflated: it is already an eigenvalue. On a random matrix only about a
// hundred poles survive in each merge, so the work is nearly linear. If none deflate it is
// quadratic.
//
// Each step is a function of one row of the batch. A Machine, as in threads.hpp and grid.cuh, runs
// one step after another.
#pragma once

#include "../common/frame.hpp"
#include "secular.hpp"

#include <assay/variant.hpp>

namespace bisection::divide {

/// Deflation may change the scaled matrix, whose largest entry is at least 1/8, by this much. Sums
/// are in f64 for either type.
template <class T>
inline constexpr double negligible = sizeof(T) == 4 ? 0x1p-33 : 0x1p-56;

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

/// The poles whose z is not 0.
struct Live {
  Live(std::int64_t rows, assay::Workspace& workspace)
      : before(workspace.take<int>(rows + 1).data()), listed(workspace.take<int>(rows).data()) {}

  int* before;  ///< How many of them precede each place.
  int* listed;  ///< Their places.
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
        live(rows, workspace) {}

  ASSAY_HOST_DEVICE int merges() const { return ceil_div(args.n, 2 * half); }
  ASSAY_HOST_DEVICE bool is_top() const { return 2 * half >= args.n; }

  /// Returns the mean number of live poles in a matrix's merges.
  ASSAY_HOST_DEVICE int mean_live(int matrix) const {
    return (live.before[(matrix + 1) * args.n] - live.before[matrix * args.n]) / merges();
  }

  /// The frames must be set up. `goes_on(level)` is called once a level's live poles are known. It
  /// may empty a matrix's frame, after which that matrix is left alone, or end the work.
  template <class Machine, class GoesOn>
  ASSAY_HOST_DEVICE void solve(const Machine& machine, GoesOn goes_on) {
    const auto each_row = [&](auto step) {
      machine.for_each(rows, [&](int i) {
        if (frames[i / args.n].found() > 0) step(i);
      });
    };
    machine.for_each(rows, [&](int i) { tear(i); });
    for (half = 1; half < args.n; half *= 2) {
      each_row([&](int i) { interleave(merge_of(i), i); });
      machine.list(z, rows, live);
      each_row([&](int i) { rotate(i); });
      machine.list(z, rows, live);
      if (!goes_on(*this)) return;
      each_row([&](int i) { separate(merge_of(i), i); });
      each_row([&](int i) { find_root(merge_of(i), i); });
      if (!is_top()) each_row([&](int i) { refit(merge_of(i), i); });
      each_row([&](int i) { project(merge_of(i), i); });
      each_row([&](int i) { sort(merge_of(i), i); });
    }
    each_row([&](int i) { write(i); });
  }

  template <class Machine>
  ASSAY_HOST_DEVICE void solve(const Machine& machine) {
    solve(machine, [](const Level& /*level*/) { return true; });
  }

  Args<T> args;
  const Frame<T>* frames;
  int rows;
  int half = 1;  ///< The rows in a whole part.
  /// Each part ascends. Within a level, it holds the live poles and then the rest.
  Spectra sorted;
  Spectra mixed;
  double* z;
  double* live_z;
  Root* roots;
  Live live;

 private:
  ASSAY_HOST_DEVICE double scaled(int matrix, T entry) const {
    return std::scalbn(double{entry}, -frames[matrix].exponent);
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
    return {first + row, first + middle, first + (middle + half < args.n ? middle + half : args.n),
            coupling(matrix, middle)};
  }

  ASSAY_HOST_DEVICE int live_in(const Merge& merge) const {
    return live.before[merge.end] - live.before[merge.begin];
  }
  ASSAY_HOST_DEVICE Secular secular_of(const Merge& merge) const {
    return {sorted.values + merge.begin, live_z + merge.begin, live_in(merge), merge.rho};
  }

  ASSAY_HOST_DEVICE void tear(int i) const {
    const int matrix = i / args.n;
    const int row = i % args.n;
    const double diagonal = scaled(matrix, args.diagonal_of(matrix)[row]);
    sorted.set(i, diagonal - coupling(matrix, row) - coupling(matrix, row + 1), 1, 1);
    z[i] = 0;
  }

  ASSAY_HOST_DEVICE void interleave(const Merge& merge, int i) const {
    const int place = merged_place(sorted.values, merge.begin, merge.middle, merge.end, i);
    const bool is_left = i < merge.middle;
    mixed.set(place, sorted.values[i], is_left ? sorted.firsts[i] : 0,
              is_left && merge.middle < merge.end ? 0 : sorted.lasts[i]);
    const double own = is_left ? sorted.lasts[i] : sorted.firsts[i];
    z[place] = merge.rho * std::fabs(own) > negligible<T> ? own : 0;
  }

  /// Live poles that round to the same multiple of 2 * negligible count as equal. The first one's
  /// thread rotates their eigenvectors so that it alone stays coupled.
  ASSAY_HOST_DEVICE void rotate(int i) const {
    const int* const before = live.before;
    if (before[i + 1] == before[i]) return;
    const Merge merge = merge_of(i);
    const auto cell = [&](int place) {
      return std::rint(mixed.values[place] / (2 * negligible<T>));
    };
    if (before[i] > before[merge.begin] && cell(live.listed[before[i] - 1]) == cell(i)) return;
    for (int next = before[i + 1]; next < before[merge.end] && cell(live.listed[next]) == cell(i);
         ++next) {
      const int other = live.listed[next];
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
    const int earlier = live.before[i] - live.before[merge.begin];
    const int place = z[i] != 0 ? merge.begin + earlier : i + live_in(merge) - earlier;
    sorted.set(place, mixed.values[i], mixed.firsts[i], mixed.lasts[i]);
    live_z[place] = z[i];
  }

  ASSAY_HOST_DEVICE void find_root(const Merge& merge, int i) const {
    if (i - merge.begin < live_in(merge))
      roots[i] = secular_of(merge).template root<T>(i - merge.begin);
  }

  ASSAY_HOST_DEVICE void refit(const Merge& merge, int i) const {
    if (i - merge.begin < live_in(merge))
      z[i] = secular_of(merge).exact_z(i - merge.begin, roots + merge.begin);
  }

  /// The eigenvector of a root has the entries z / (pole - root).
  ASSAY_HOST_DEVICE void project(const Merge& merge, int i) const {
    const int live_end = merge.begin + live_in(merge);
    if (i >= live_end) return mixed.set(i, sorted.values[i], sorted.firsts[i], sorted.lasts[i]);
    const Root root = roots[i];
    if (is_top()) return mixed.set(i, root.value(), 0, 0);
    double first = 0;
    double last = 0;
    double squares = 0;
    for (int pole = merge.begin; pole < live_end; ++pole) {
      const double entry = quotient(z[pole], root.to(sorted.values[pole]));
      first += entry * sorted.firsts[pole];
      last += entry * sorted.lasts[pole];
      squares += entry * entry;
    }
    const double length = std::sqrt(squares);
    mixed.set(i, root.value(), first / length, last / length);
  }

  ASSAY_HOST_DEVICE void sort(const Merge& merge, int i) const {
    sorted.set(merged_place(mixed.values, merge.begin, merge.begin + live_in(merge), merge.end, i),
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

}  // namespace bisection::divide
