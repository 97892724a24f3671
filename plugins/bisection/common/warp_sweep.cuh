// The sweep of minors.hpp on a GPU. A warp streams the matrix through its own shared memory, and
// each lane evaluates K probes, so one broadcast load feeds K independent dependency chains.
#pragma once

#include "chain.cuh"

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
  __device__ bool sweep(Chain<T> (&chains)[K]) {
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

    if (!staged_) fetch(0);
    for (int first = 0; first < row_count_; first += stage_rows) {
      if (!staged_) {
        __syncwarp();
#pragma unroll
        for (int i = 0; i < share; ++i) stage_.rows[i * warp_threads + lane()] = coming[i];
        __syncwarp();
        fetch(first + stage_rows);
        staged_ = row_count_ <= stage_rows;
      }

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
      for (const Chain<T>& chain : chains) sound = sound && chain.is_sound();
      if (Rows == Minors<T>::quick_rows && !__all_sync(whole_warp, sound)) return false;
    }
    return true;
  }

  const Row<T>* rows_;
  int row_count_;
  Stage<T>& stage_;
  bool careful_ = false;
  bool staged_ = false;  ///< Whether the stage holds the whole matrix.
};

}  // namespace bisection
