// Generates points and complex values in device memory, on the default stream.
#pragma once

#include "generate.hpp"

#include <assay/cuda/launch.cuh>
#include <assay/problem.hpp>

namespace spread_reference {

/// A plain variant launches its kernels once per vector. This is what that adds to a case's cost.
inline constexpr double launch_cost = 5e3;

template <class T, class Source>
__global__ void write_points(Source source, int dims, std::int64_t count, T* points) {
  for (auto point : assay::cuda::grid_stride(count)) {
    for (int axis = 0; axis < dims; ++axis)
      points[axis * count + point] = static_cast<T>(source.coordinate(axis, point));
  }
}

template <class T>
__global__ void write_values(Generator generator, assay::Span<assay::Complex<T>> values) {
  for (auto i : assay::cuda::grid_stride(values.size())) values[i] = generator.strength<T>(i);
}

/// The buffer has the shape (dims, count).
template <class Source>
void generate_points(const Source& source, const assay_buffer& buffer) {
  const auto generate = [&]<class T>(assay::Span<T> points) {
    assay::cuda::Stream(nullptr).launch(
        write_points<T, Source>, assay::cuda::thread_per_item(buffer.shape[1]), source,
        static_cast<int>(buffer.shape[0]), buffer.shape[1], points.data());
  };
  buffer.type == ASSAY_F32 ? generate(assay::span_of<float>(buffer))
                           : generate(assay::span_of<double>(buffer));
  assay::cuda::check(cudaDeviceSynchronize());
}

inline void generate_values(const Generator& generator, const assay_buffer& buffer) {
  const auto generate = [&]<class T>(assay::Span<assay::Complex<T>> values) {
    assay::cuda::Stream(nullptr).launch(
        write_values<T>, assay::cuda::thread_per_item(values.size()), generator, values);
  };
  buffer.type == ASSAY_C64 ? generate(assay::span_of<assay::Complex<float>>(buffer))
                           : generate(assay::span_of<assay::Complex<double>>(buffer));
  assay::cuda::check(cudaDeviceSynchronize());
}

}  // namespace spread_reference
