#include "../common/range.hpp"

#include <assay/cuda/launch.cuh>

#include <bit>
#include <memory>

namespace nufft {
namespace {

using Key = unsigned long long;
constexpr Key sign_bit = Key{1} << 63;

/// Keys have the order of their numbers, and are all above 0.
__device__ Key key_of(double value) {
  const auto bits = static_cast<Key>(__double_as_longlong(value));
  return (bits & sign_bit) != 0 ? ~bits : bits | sign_bit;
}

double value_of(Key key) {
  return std::bit_cast<double>((key & sign_bit) != 0 ? key ^ sign_bit : ~key);
}

/// Raises the keys to those of the greatest negated value and the greatest value.
template <class T>
__global__ void find_range(const T* values, std::int64_t count, Key* keys) {
  double most[2] = {-HUGE_VAL, -HUGE_VAL};
  for (auto i : assay::cuda::grid_stride(count)) {
    const double value = values[i];
    most[0] = std::isnan(value) ? HUGE_VAL : std::fmax(most[0], -value);
    most[1] = std::isnan(value) ? HUGE_VAL : std::fmax(most[1], value);
  }
  for (int side = 0; side < 2; ++side) {
    for (int distance = 1; distance < assay::cuda::warp_threads; distance *= 2)
      most[side] =
          std::fmax(most[side], __shfl_xor_sync(assay::cuda::whole_warp, most[side], distance));
    if (assay::cuda::lane() == 0) atomicMax(&keys[side], key_of(most[side]));
  }
}

}  // namespace

template <class T>
std::pair<double, double> range_of(const T* values, std::int64_t count, void* handle) {
  using assay::cuda::check;
  const assay::cuda::Stream stream(handle);
  Key found[2] = {};
  Key* keys = nullptr;
  check(cudaMallocAsync(&keys, sizeof found, stream.get()));
  const std::shared_ptr<Key> owner(keys, [&](Key* memory) { cudaFreeAsync(memory, stream.get()); });
  stream.zero(assay::Span(keys, 2));
  stream.launch(find_range<T>, assay::cuda::thread_per_item(std::min<std::int64_t>(count, 1 << 18)),
                values, count, keys);
  stream.copy(assay::Span(found, 2), keys);
  check(cudaStreamSynchronize(stream.get()));
  return {-value_of(found[0]), value_of(found[1])};
}

template std::pair<double, double> range_of(const float*, std::int64_t, void*);
template std::pair<double, double> range_of(const double*, std::int64_t, void*);

}  // namespace nufft
