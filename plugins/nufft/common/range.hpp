// Finds the range of an array of coordinates, for the C library. cpu/ and cuda/ each define it.
#pragma once

#include <cstdint>
#include <utility>

namespace nufft {

/// Returns the least and the greatest of `count` values, which is positive. If any is NaN, they are
/// the infinities. It waits for the stream.
template <class T>
std::pair<double, double> range_of(const T* values, std::int64_t count, void* stream);

}  // namespace nufft
