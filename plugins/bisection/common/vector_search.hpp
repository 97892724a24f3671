// The search of root_fit on the CPU.
//
// Idea    A thread refines a group of consecutive eigenvalues in rounds of shared probes
//         (common/search.hpp), with one probe per vector lane. A small matrix is plainly bisected.
// Work    That of root_fit plus about one round, since each group starts from the whole spectrum.
// Limits  A matrix with few wanted eigenvalues uses only one thread.
#pragma once

#include "host_frame.hpp"
#include "search.hpp"
#include "vector_sweep.hpp"

#include <assay/cpu/vector_bits.hpp>
#include <assay/variant.hpp>

#include <cstring>
#include <numeric>

namespace bisection {

/// A whole number of sweeps at any vector width.
inline constexpr int group_values = 192;
/// Below this, the fits cost more than the sweeps they save.
inline constexpr int min_order_to_fit = 256;

template <class T, int Bytes>
void solve_group(Span<const Row<T>> rows, const Frame<T>& frame, int first, int end, T* values) {
  VectorSweep<T, Bytes> sweep(rows);
  constexpr int at_once = VectorSweep<T, Bytes>::probes_at_once;
  static_assert(group_values % at_once == 0);
  Search<T> searches[group_values];
  Probe<T> probes[group_values] = {};
  Turn turns[group_values];
  int live[group_values];
  int unfinished = end - first;
  for (int i = 0; i < unfinished; ++i) {
    searches[i] = Search<T>(frame.all, first + i);
    live[i] = i;
  }

  const auto is_finished = [&](int i) {
    return frame.is_narrow(searches[i].bracket().low, searches[i].bracket().high);
  };
  while ((unfinished =
              static_cast<int>(std::remove_if(live, live + unfinished, is_finished) - live)) > 0) {
    const int each = ceil_div(unfinished, at_once) * at_once / unfinished;
    for (int place = 0; place < unfinished; ++place) {
      Search<T>& search = searches[live[place]];
      const Turn turn = turns[place] =
          Turn(search.bracket(), first + live[place], place, first, end, each);
      const Comb comb = search.plan(turn.shared_count, frame.width);
      for (int i = turn.own; i < turn.own + each; ++i) probes[i].x = comb.at<T>(i - turn.shared);
    }
    for (int i = 0; i < unfinished * each; i += at_once) sweep(probes + i);
    for (int place = 0; place < unfinished; ++place) {
      searches[live[place]].narrow(probes + turns[place].shared, turns[place].shared_count);
    }
  }
  for (int i = 0; i < end - first; ++i)
    values[first - frame.first + i] = frame.unscaled(searches[i].result());
}

/// For a small matrix, choosing probes costs more than sweeping. Each lane bisects for one
/// eigenvalue.
template <class T, int Bytes>
void bisect_group(Span<const Row<T>> rows, const Frame<T>& frame, int first, int end, T* values) {
  constexpr int vectors = sizeof(T) == 4 && Bytes == 64 ? 2 : Bytes == 64 ? 4 : 3;
  using Sweep = VectorSweep<T, Bytes, vectors>;
  Sweep sweep(rows);
  for (; first < end; first += Sweep::probes_at_once) {
    using Reals = typename Sweep::Reals;
    Reals lows[vectors];
    Reals highs[vectors];
    Reals middles[vectors];
    std::fill_n(lows, vectors, Reals{} + frame.all.low);
    std::fill_n(highs, vectors, Reals{} + frame.all.high);
    typename Minors<T>::Bits in_order[Sweep::probes_at_once];
    std::iota(std::begin(in_order), std::end(in_order), first);
    typename Sweep::Bits ranks[vectors];
    std::memcpy(ranks, in_order, sizeof ranks);
    typename Sweep::Bits counts[vectors];
    for (T width = frame.all.high - frame.all.low; true; width /= 2) {
      for (int v = 0; v < vectors; ++v) middles[v] = (lows[v] + highs[v]) / 2;
      if (width <= frame.width) break;
      sweep.count(middles, counts);
      for (int v = 0; v < vectors; ++v) {
        lows[v] = counts[v] > ranks[v] ? lows[v] : middles[v];
        highs[v] = counts[v] > ranks[v] ? middles[v] : highs[v];
      }
    }
    for (int i = 0; i < std::min(Sweep::probes_at_once, end - first); ++i)
      values[first - frame.first + i] = frame.unscaled(middles[i / Sweep::lanes][i % Sweep::lanes]);
  }
}

template <class T>
struct VectorSearch {
  VectorSearch(const Args<T>& args, assay::Context& context)
      : frames(context.workspace.take<Frame<T>>(args.batch).data()),
        all_rows(context.workspace.take<Row<T>>(std::int64_t{args.batch} * padded_rows<T>(args.n))
                     .data()),
        vector_bits(static_cast<int>(context.option(assay::cpu::vector_bits_option.name))) {}

  void solve(const Args<T>& args) const {
    run(args, [&](int index, Scaled<T>& matrix) { return set_up(args, index, matrix); });
    refine_all(args, frames);
  }

  /// `frame_for(index, matrix)` scales a matrix, and returns the frame of what to search in it.
  template <class FrameFor>
  void run(const Args<T>& args, FrameFor frame_for) const {
    const int row_count = padded_rows<T>(args.n);
    const auto rows_of = [&](std::int64_t index) { return all_rows + index * row_count; };
    const int groups = ceil_div(args.capacity(), group_values);
    const int task_chunk = std::clamp(1024 / args.n, 1, ceil_div(args.batch, 16));

#pragma omp parallel if (args.batch * groups > 1)
    {
#pragma omp for
      for (int index = 0; index < args.batch; ++index) {
        Scaled<T> matrix(args, index);
        frames[index] = frame_for(index, matrix);
        for (int i = 0; i < row_count; ++i) rows_of(index)[i] = padded_row(matrix, i);
      }
#pragma omp for schedule(dynamic, task_chunk)
      for (int task = 0; task < args.batch * groups; ++task) {
        const Frame<T>& frame = frames[task / groups];
        const int first = frame.first + task % groups * group_values;
        if (first >= frame.end) continue;
        assay::cpu::with_simd(
            [&](auto bytes) {
              const Span<const Row<T>> rows(rows_of(task / groups), row_count);
              const int end = std::min(first + group_values, frame.end);
              T* const values = args.values_of(task / groups);
              args.n < min_order_to_fit ? bisect_group<T, bytes()>(rows, frame, first, end, values)
                                        : solve_group<T, bytes()>(rows, frame, first, end, values);
            },
            vector_bits);
      }
      // Groups that share a cluster probe it at different points, so its values can be out of
      // order. Raising each value to the previous one keeps it within the tolerance.
#pragma omp for
      for (int index = 0; index < args.batch; ++index) {
        T* const values = args.values_of(index);
        for (int i = 1; i < frames[index].found(); ++i)
          values[i] = std::max(values[i], values[i - 1]);
      }
    }
  }

  Frame<T>* frames;
  Row<T>* all_rows;
  int vector_bits;
};

}  // namespace bisection
