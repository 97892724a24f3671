// Computes a point's first stencil cell and its weights, in host or device code.
#pragma once

#include <assay/spread/contract.hpp>
#include <assay/variant.hpp>

#include <cmath>
#include <limits>
#include <type_traits>

#ifdef __CUDA_ARCH__
#define SPREAD_UNROLL _Pragma("unroll")
#define SPREAD_OUT_OF_LINE __noinline__
#else
#define SPREAD_UNROLL
#define SPREAD_OUT_OF_LINE
#endif

namespace spread {

using assay::ceil_div;
using assay::Complex;
using assay::Context;
using assay::Span;
using assay::Spread;

template <class T>
using Args = Spread::Args<T>;

/// A point's index in the caller's order, or in a sorted one.
using Index = std::uint32_t;

inline void require_indexable(std::int64_t count) {
  if (count > std::numeric_limits<Index>::max()) {
    assay::unsupported("got ", count, " points, needs fewer than 2^32");
  }
}

/// Calls `body(one)` with the arguments for each strength vector in turn.
template <class T, class Body>
void for_each_vector(const Args<T>& args, Body body) {
  for (int vector = 0; vector < args.vectors; ++vector) body(args.vector(vector));
}

/// A launch that takes a vector with each block along y can take this many.
inline constexpr int max_launch_vectors = 65535;

/// Calls `body(first, count)` for each group of at most `most` vectors.
template <class Body>
void for_each_group(int vectors, int most, Body body) {
  for (std::int64_t first = 0; first < vectors; first += most)
    body(static_cast<int>(first), std::min(most, static_cast<int>(vectors - first)));
}

/// The start of a stencil along one axis.
template <class T>
struct Origin {
  int cell;  ///< l mod n.
  T lead;    ///< l - (u - w/2), in [0, 1].
};

/// Returns cell mod n, for a cell below 2n.
ASSAY_HOST_DEVICE inline int wrap(int cell, int n) { return cell >= n ? cell - n : cell; }

/// `edge` is u - w/2. Any other number, even a NaN, still gives a cell of the grid.
template <class T>
ASSAY_HOST_DEVICE Origin<T> origin_at(T edge, int cells) {
  const auto least = [](unsigned a, unsigned b) { return a < b ? a : b; };
  const T first = std::ceil(edge);
  const auto cell = static_cast<unsigned>(static_cast<int>(first));
  return {static_cast<int>(least(least(cell, cell + cells), cells - 1)), first - edge};
}

template <class T>
struct Points {
  explicit Points(const Args<T>& args)
      : coordinates(args.points.data()),
        count(args.count),
        dims(args.dims),
        cells{args.cells[0], args.cells[1], args.cells[2]},
        half_width(static_cast<T>(args.width) / 2),
        turns_per_unit(static_cast<T>(1 / args.period)) {}

  /// Returns u - w/2. The fused multiply-adds are explicit so that prepare and run, however each is
  /// compiled, put a point in the same cell.
  ASSAY_HOST_DEVICE T edge_at(int axis, T coordinate) const {
    const T turns = std::fma(coordinate, turns_per_unit, T{0.5});
    return std::fma(turns - std::floor(turns), static_cast<T>(cells[axis]), -half_width);
  }
  ASSAY_HOST_DEVICE T edge(int axis, std::int64_t point) const {
    return edge_at(axis, coordinates[axis * count + point]);
  }
  ASSAY_HOST_DEVICE Origin<T> origin(int axis, std::int64_t point) const {
    return origin_at(edge(axis, point), cells[axis]);
  }
  ASSAY_HOST_DEVICE std::int64_t grid_cells() const {
    return std::int64_t{cells[0]} * cells[1] * cells[2];
  }

  const T* coordinates;
  std::int64_t count;
  int dims;
  int cells[3];
  T half_width;
  T turns_per_unit;
};

/// This is not inlined on the device, where it would be repeated up to 48 times per kernel.
template <class T>
SPREAD_OUT_OF_LINE ASSAY_HOST_DEVICE T semicircle_exponential(T q, T beta) {
  const T square = 1 - q * q;
  return square > 0 ? std::exp(beta * (std::sqrt(square) - 1)) : T{0};
}

/// The spreading kernel. Passed by value as a __grid_constant__ parameter, its table is in constant
/// memory.
template <class T>
class Kernel {
 public:
  explicit Kernel(const Args<T>& args)
      : width_(args.width), terms_(args.terms), beta_(static_cast<T>(args.beta)) {
    for (int t = 0; t < terms_; ++t) {
      const T* row = &args.table[t * width_];
      const T sign = (terms_ - 1 - t) % 2 == 0 ? 1 : -1;
      for (int i = 0; i < width_; ++i) {
        table_[t][i] = row[i];
        mirrored_ = mirrored_ && row[i] == sign * row[width_ - 1 - i];
      }
    }
  }

  ASSAY_HOST_DEVICE int width() const { return width_; }

  /// Computes the first N weights along each of D axes. N may exceed the width: the rest are zero.
  template <int D, int N>
  ASSAY_HOST_DEVICE void evaluate(const T (&lead)[D], T (&weights)[D][N]) const {
    if (terms_ == 0) return evaluate_directly<D, N>(lead, weights);
    SPREAD_UNROLL
    for (int i = 0; i < N; ++i) {
      SPREAD_UNROLL
      for (int axis = 0; axis < D; ++axis) weights[axis][i] = table_[0][i];
    }
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
    for (int t = 1; t < terms_; ++t) {
      SPREAD_UNROLL
      for (int axis = 0; axis < D; ++axis) {
        const T z = 2 * lead[axis] - 1;
        SPREAD_UNROLL
        for (int i = 0; i < N; ++i) weights[axis][i] = weights[axis][i] * z + table_[t][i];
      }
    }
  }

  /// Calls `visitor(axis, i, weight)` for each of the W = width() weights along D axes. A table of
  /// the fitted length for an even kernel takes half the work: cells i and W - 1 - i differ only in
  /// the sign of the odd powers.
  template <int D, int W, class Visitor>
  ASSAY_HOST_DEVICE void visit(const T (&lead)[D], Visitor visitor) const {
    if (!mirrored_) {
      SPREAD_UNROLL
      for (int axis = 0; axis < D; ++axis) {
        T weights[1][W];
        evaluate<1, W>({lead[axis]}, weights);
        SPREAD_UNROLL
        for (int i = 0; i < W; ++i) visitor(axis, i, weights[0][i]);
      }
      return;
    }
    SPREAD_UNROLL
    for (int i = 0; 2 * i < W; ++i) {
      SPREAD_UNROLL
      for (int axis = 0; axis < D; ++axis) {
        const T z = 2 * lead[axis] - 1;
        T by_parity[2] = {table_[0][i], table_[1][i]};
        SPREAD_UNROLL
        for (int t = 2; t < W + 2; ++t)
          by_parity[t % 2] = by_parity[t % 2] * (z * z) + table_[t][i];
        const T even = by_parity[(W + 1) % 2];
        const T odd = by_parity[W % 2];
        visitor(axis, i, 2 * i + 1 < W ? even + z * odd : even);
        if (2 * i + 1 < W) visitor(axis, W - 1 - i, even - z * odd);
      }
    }
  }

 private:
  template <int D, int N>
  ASSAY_HOST_DEVICE void evaluate_directly(const T (&lead)[D], T (&weights)[D][N]) const {
    const T half = static_cast<T>(width_) / 2;
    const T scale = 1 / half;
    SPREAD_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      SPREAD_UNROLL
      for (int i = 0; i < N; ++i) {
        const T q = (lead[axis] + (static_cast<T>(i) - half)) * scale;
        weights[axis][i] = i < width_ ? semicircle_exponential(q, beta_) : T{0};
      }
    }
  }

  alignas(16) T table_[Spread::max_terms][Spread::max_width] = {};
  int width_;
  int terms_;
  T beta_;
  bool mirrored_ = terms_ == width_ + 2;
};

/// A point's first cells and its weights along D axes.
template <class T, int D, int N>
struct Stencil {
  ASSAY_HOST_DEVICE Stencil(const Points<T>& points, const Kernel<T>& kernel, std::int64_t point)
      : Stencil(kernel, [&](int axis) { return points.origin(axis, point); }) {}

  template <class OriginAlong>
  ASSAY_HOST_DEVICE Stencil(const Kernel<T>& kernel, OriginAlong origin_along) {
    T lead[D];
    SPREAD_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      const Origin<T> origin = origin_along(axis);
      first[axis] = origin.cell;
      lead[axis] = origin.lead;
    }
    kernel.template evaluate<D, N>(lead, weights);
  }

  /// Returns weight i along `Axis`, or 1 if the grid does not have that axis.
  template <int Axis>
  ASSAY_HOST_DEVICE T weight([[maybe_unused]] int i) const {
    if constexpr (Axis < D) {
      return weights[Axis][i];
    } else {
      return 1;
    }
  }

  int first[3] = {0, 0, 0};
  T weights[D][N];
};

/// Returns the number of cells that a stencil spans along `axis`.
ASSAY_HOST_DEVICE constexpr int reach(int axis, int dims, int width) {
  return axis < dims ? width : 1;
}

/// Calls `body(std::integral_constant<int, value>{})`, for a value from Least to Most.
template <int Least, int Most, class Body>
void with_constant(int value, Body body) {
  if constexpr (Least < Most) {
    if (value != Least) return with_constant<Least + 1, Most>(value, body);
  }
  body(std::integral_constant<int, Least>{});
}

/// Calls `body(dims, width)` with both as constants. That instantiates 45 kernels per type, so use
/// it only for kernels whose layout depends on the width.
template <class T, class Body>
void with_dims_and_width(const Args<T>& args, Body body) {
  with_constant<1, 3>(args.dims, [&](auto dims) {
    with_constant<Spread::min_width, Spread::max_width>(args.width,
                                                        [&](auto width) { body(dims, width); });
  });
}

inline constexpr int width_step = 4;

/// Calls `body(n)` with the constant n: the width rounded up to a multiple of width_step.
template <class Body>
void with_padded_width(int width, Body body) {
  with_constant<1, Spread::max_width / width_step>(ceil_div(width, width_step), [&](auto steps) {
    body(std::integral_constant<int, decltype(steps)::value * width_step>{});
  });
}

template <class T, class Body>
void with_dims_and_padded_width(const Args<T>& args, Body body) {
  with_constant<1, 3>(args.dims, [&](auto dims) {
    with_padded_width(args.width, [&](auto padded) { body(dims, padded); });
  });
}

}  // namespace spread
