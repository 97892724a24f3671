// The elementwise steps of a transform, in host or device code. Each is a set of rows: `of(row)`
// returns the function that does one element of that row.
#pragma once

#include "design.hpp"

namespace nufft {

using assay::Complex;

template <class T>
ASSAY_HOST_DEVICE Complex<T> times(Complex<T> a, Complex<T> b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/// Returns size * exp(2 pi i turns).
template <class T>
ASSAY_HOST_DEVICE Complex<T> turned(double size, double turns) {
  const double angle = 6.283185307179586 * (turns - std::rint(turns));
  return {static_cast<T>(size * std::cos(angle)), static_cast<T>(size * std::sin(angle))};
}

/// Writes the correction of each mode along one axis. The grid starts half a period below 0, which
/// changes the sign of the odd modes.
template <class T>
struct WriteFactors {
  ASSAY_HOST_DEVICE auto of(std::int64_t /*row*/) const {
    return [this](std::int64_t i) {
      const int mode = sizes.mode(axis, static_cast<int>(i));
      const double transform = grid.kernel.transform(static_cast<double>(mode) / grid.cells[axis]);
      factors[i] = static_cast<T>((mode % 2 == 0 ? 1 : -1) / transform);
    };
  }

  Sizes sizes;
  Grid grid;
  int axis;
  T* factors;
};

/// Copies the modes from the grids or to them, times their corrections. A row runs along x.
template <class T, bool ToGrid>
struct MoveModes {
  ASSAY_HOST_DEVICE auto of(std::int64_t row) const {
    const std::int64_t plane = row / sizes.modes[1];
    const auto y = static_cast<int>(row % sizes.modes[1]);
    const auto z = static_cast<int>(plane % sizes.modes[2]);
    const std::int64_t vector = plane / sizes.modes[2];
    const std::int64_t line =
        ((vector * grid.cells[2] + cell(2, z)) * grid.cells[1] + cell(1, y)) * grid.cells[0];
    return
        [this, line, across = factor_across(y, z), first = row * sizes.modes[0]](std::int64_t x) {
          const std::int64_t on_grid = line + cell(0, static_cast<int>(x));
          const T factor = across * factors[0][x];
          const Complex<T> value = from[ToGrid ? first + x : on_grid];
          to[ToGrid ? on_grid : first + x] = {value.re * factor, value.im * factor};
        };
  }

  ASSAY_HOST_DEVICE T factor_across(int y, int z) const {
    return (sizes.dims > 1 ? factors[1][y] : 1) * (sizes.dims > 2 ? factors[2][z] : 1);
  }

  ASSAY_HOST_DEVICE int cell(int axis, int i) const {
    const int mode = sizes.mode(axis, i);
    return mode < 0 ? mode + grid.cells[axis] : mode;
  }

  Sizes sizes;
  Grid grid;
  const T* factors[3];
  const Complex<T>* from;
  Complex<T>* to;
};

/// Writes every cell of the grids: the modes as MoveModes does, and zeros elsewhere. A row is one
/// of a grid.
template <class T>
struct PadModes : MoveModes<T, true> {
  ASSAY_HOST_DEVICE auto of(std::int64_t row) const {
    const int(&modes)[3] = this->sizes.modes;
    const int(&cells)[3] = this->grid.cells;
    const int y = index_at(1, static_cast<int>(row % cells[1]));
    const int z = index_at(2, static_cast<int>(row / cells[1] % cells[2]));
    const bool holds_modes = y >= 0 && z >= 0;
    const std::int64_t first =
        ((row / cells[1] / cells[2] * modes[2] + z) * modes[1] + y) * modes[0];
    const T across = holds_modes ? this->factor_across(y, z) : 0;
    return [this, holds_modes, first, across, line = this->to + row * cells[0]](std::int64_t cell) {
      const int x = holds_modes ? index_at(0, static_cast<int>(cell)) : -1;
      const T factor = x < 0 ? 0 : across * this->factors[0][x];
      const Complex<T> value = x < 0 ? Complex<T>{0, 0} : this->from[first + x];
      line[cell] = {value.re * factor, value.im * factor};
    };
  }

  /// Returns the index of a cell's mode, or -1 if it holds none.
  ASSAY_HOST_DEVICE int index_at(int axis, int cell) const {
    const int n = this->sizes.modes[axis];
    const int mode = cell < n - n / 2 ? cell : cell - this->grid.cells[axis];
    return mode < -(n / 2)          ? -1
           : !this->sizes.fft_order ? mode + n / 2
           : mode < 0               ? mode + n
                                    : mode;
  }
};

/// For kind 3, writes each point's position in periods of the outer grid, and the phase that moves
/// the frequencies' centre to 0.
template <class T>
struct PlacePoints {
  ASSAY_HOST_DEVICE auto of(std::int64_t /*row*/) const {
    return [this](std::int64_t i) {
      double turns = 0;
      for (int axis = 0; axis < sizes.dims; ++axis) {
        const double x = points[axis * sizes.count + i];
        const double cells = (x - sizes.point_box.centre[axis]) / sizes.period *
                             (2 * outer.kernel.sigma * box.radius[axis]);
        placed[axis * sizes.count + i] = static_cast<T>(cells / outer.cells[axis]);
        turns += x / sizes.period * box.centre[axis];
      }
      if (phases != nullptr) phases[i] = turned<T>(1, sizes.sign * turns);
    };
  }

  Sizes sizes;
  Grid outer;
  assay::Nufft::Box box;
  const T* points;
  T* placed;
  Complex<T>* phases;
};

/// For kind 3, writes each frequency in cycles per cell of the outer grid, and its correction,
/// which includes the phase that moved the points' centre to 0.
template <class T>
struct PlaceFrequencies {
  ASSAY_HOST_DEVICE auto of(std::int64_t /*row*/) const {
    return [this](std::int64_t i) {
      double transform = 1;
      double turns = 0;
      for (int axis = 0; axis < sizes.dims; ++axis) {
        const double offset = frequencies[axis * sizes.frequency_count + i] - box.centre[axis];
        const double cycles = offset == 0 ? 0 : offset / (2 * kernel.sigma * box.radius[axis]);
        placed[axis * sizes.frequency_count + i] = static_cast<T>(cycles);
        transform *= kernel.transform(cycles);
        turns += sizes.point_box.centre[axis] / sizes.period * offset;
      }
      factors[i] = turned<T>(1 / transform, sizes.sign * turns);
    };
  }

  Sizes sizes;
  Kernel kernel;
  assay::Nufft::Box box;
  const T* frequencies;
  T* placed;
  Complex<T>* factors;
};

/// Multiplies each vector, which is a row, by the same factors. It may work in place.
template <class T>
struct Multiply {
  ASSAY_HOST_DEVICE auto of(std::int64_t row) const {
    return [this, first = row * length](std::int64_t i) {
      to[first + i] = times(from[first + i], factors[i]);
    };
  }

  std::int64_t length;
  const Complex<T>* factors;
  const Complex<T>* from;
  Complex<T>* to;
};

}  // namespace nufft
