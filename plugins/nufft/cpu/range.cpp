#include "../common/range.hpp"

#include <algorithm>
#include <cmath>

namespace nufft {

template <class T>
std::pair<double, double> range_of(const T* values, std::int64_t count, void* /*stream*/) {
  if (std::any_of(values, values + count, [](T value) { return std::isnan(value); }))
    return {-HUGE_VAL, HUGE_VAL};
  const auto [least, most] = std::minmax_element(values, values + count);
  return {*least, *most};
}

template std::pair<double, double> range_of(const float*, std::int64_t, void*);
template std::pair<double, double> range_of(const double*, std::int64_t, void*);

}  // namespace nufft
