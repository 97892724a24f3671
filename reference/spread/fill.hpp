// Fills host buffers of either precision, on all cores.
#pragma once

#include "generate.hpp"

#include <assay/problem.hpp>

#include <complex>

namespace spread_reference {

/// Fills a buffer of shape (dims, count) with `coordinate(axis, i)`.
template <class Coordinate>
void fill_coordinates(const assay_buffer& buffer, Coordinate coordinate) {
  const auto fill = [&]<class T>(assay::Span<T> all) {
    const std::int64_t count = buffer.shape[1];
#pragma omp parallel for if (count > 10000)
    for (std::int64_t i = 0; i < count; ++i) {
      for (int axis = 0; axis < buffer.shape[0]; ++axis)
        all[axis * count + i] = static_cast<T>(coordinate(axis, i));
    }
  };
  buffer.type == ASSAY_F32 ? fill(assay::span_of<float>(buffer))
                           : fill(assay::span_of<double>(buffer));
}

/// Fills a complex buffer from the generator, or with `given(i)` if there is none.
template <class Given>
void fill_complex(const assay_buffer& buffer, const Generator* generator, Given given) {
  const auto fill = [&]<class T>(assay::Span<assay::Complex<T>> all) {
#pragma omp parallel for if (all.size() > 10000)
    for (std::int64_t i = 0; i < all.size(); ++i) {
      if (generator != nullptr) {
        all[i] = generator->strength<T>(i);
      } else {
        const std::complex<double> value = given(i);
        all[i] = {static_cast<T>(value.real()), static_cast<T>(value.imag())};
      }
    }
  };
  buffer.type == ASSAY_C64 ? fill(assay::span_of<assay::Complex<float>>(buffer))
                           : fill(assay::span_of<assay::Complex<double>>(buffer));
}

}  // namespace spread_reference
