// The sweep of minors.hpp on a GPU. A warp streams the matrix through its own shared memory, and
// each lane evaluates K probes, so one broadcast load feeds K independent dependency chains.
#pragma once

#include "minors.hpp"

#include <assay/cuda/launch.cuh>

namespace bisection {

using assay::cuda::lane;
using assay::cuda::warp_threads;
using assay::cuda::whole_warp;

/// A stage is long enough to hide the latency of loading the next one.
inline constexpr int stage_rows = 128;

template <class T>
struct alignas(16) Stage {
  Row<T> rows[stage_rows];
};

__device__ inline unsigned high_word(float x) { return __float_as_uint(x); }
__device__ inline unsigned high_word(double x) { return __double2hiint(x); }

/// The recurrence at one x.
template <class T>
struct Chain {
  using Limits = Minors<T>;
  static constexpr int exponent_shift = Limits::fraction_bits % 32;

  __device__ void step(Row<T> row) {
    const T next = fma(row.diagonal - x, minor, -(row.coupling_squared * before));
    signs = __funnelshift_l(high_word(next), signs, 1);
    before = minor;
    minor = next;
  }

  /// Counts the sign changes of the last `Rows` steps, and rescales.
  template <int Rows>
  __device__ void settle() {
    const unsigned earlier = Rows == 32 ? __funnelshift_r(signs, settled_signs, 1) : signs >> 1;
    changes += __popc((signs ^ earlier) & ~0U >> (32 - Rows));
    settled_signs = signs;

    const int exponent = max(high_word(minor) << 1, high_word(before) << 1) >> (exponent_shift + 1);
    const int word = (2 * Limits::bias + Limits::home - exponent) << exponent_shift;
    const T factor = sizeof(T) == 4 ? T(__int_as_float(word)) : T(__hiloint2double(word, 0));
    minor *= factor;
    before *= factor;
    exponents += exponent - (Limits::bias + Limits::home);
    least = min(least, exponent);
  }

  T x;
  T minor = Limits::start;
  T before = 0;
  unsigned signs = 0;  ///< The sign bits of the last 32 minors.
  unsigned settled_signs = 0;
  int changes = 0;
  int exponents = 0;
  int least = min_exponent<T>;
};

/// All lanes of a warp must call its methods together.
template <class T>
class WarpSweep {
 public:
  __device__ WarpSweep(const Row<T>* rows, int n, Stage<T>& stage)
      : rows_(rows), row_count_(padded_rows<T>(n)), stage_(stage) {}

  template <int K>
  __device__ void run(Chain<T> (&chains)[K]) {
    careful_ = careful_ || !sweep<Minors<T>::quick_rows>(chains);
    if (careful_) sweep<Minors<T>::careful_rows>(chains);
  }

  __device__ int count(T x) {
    Chain<T> chains[1] = {{x}};
    run(chains);
    return chains[0].changes;
  }

 private:
  /// Returns whether it rescaled often enough.
  template <int Rows, int K>
  __device__ bool sweep(Chain<T> (&chains)[K]) const {
    constexpr int share = stage_rows / warp_threads;
    constexpr int together = Rows < 8 ? 8 : Rows;
    Row<T> coming[share];
    const auto fetch = [&](int first) {
#pragma unroll
      for (int i = 0; i < share; ++i) {
        coming[i] = rows_[min(first + i * warp_threads + lane(), row_count_ - 1)];
      }
    };
#pragma unroll
    for (Chain<T>& chain : chains) chain = {chain.x};

    fetch(0);
    for (int first = 0; first < row_count_; first += stage_rows) {
      __syncwarp();
#pragma unroll
      for (int i = 0; i < share; ++i) stage_.rows[i * warp_threads + lane()] = coming[i];
      __syncwarp();
      fetch(first + stage_rows);

      const int groups = min(stage_rows, row_count_ - first) / together;
#pragma unroll 1
      for (int group = 0; group < groups; ++group) {
#pragma unroll
        for (int i = 0; i < together; ++i) {
          const Row<T> row = stage_.rows[group * together + i];
#pragma unroll
          for (Chain<T>& chain : chains) {
            chain.step(row);
            if ((i + 1) % Rows == 0) chain.template settle<Rows>();
          }
        }
      }
      bool sound = true;
#pragma unroll
      for (const Chain<T>& chain : chains) sound = sound && chain.least == min_exponent<T>;
      if (Rows == Minors<T>::quick_rows && !__all_sync(whole_warp, sound)) return false;
    }
    return true;
  }

  const Row<T>* rows_;
  int row_count_;
  Stage<T>& stage_;
  bool careful_ = false;
};

}  // namespace bisection
