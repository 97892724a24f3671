// The sweep of minors.hpp on a GPU. A warp streams the matrix through its own shared memory, and
// each lane evaluates K probes, so one broadcast load feeds K independent dependency chains.
#pragma once

#include "chain.cuh"

#include <assay/cuda/launch.cuh>

namespace bisection {

using assay::cuda::lane;
using assay::cuda::warp_threads;
using assay::cuda::whole_warp;

/// A stage is long enough to hide the latency of loading the next one. The loads go through
/// registers: asynchronous copies of f64 rows bypass L1, and halve the speed on small matrices.
inline constexpr int stage_rows = 128;

template <class T>
struct alignas(16) Stage {
  Row<T> rows[stage_rows];
};

/// All lanes of a warp must call its methods together. Where ptxas saves registers, it loads each
/// row only when it is needed, which halves the speed. The kernels' launch bounds avoid that.
template <class T>
class WarpSweep {
 public:
  __device__ WarpSweep(const Row<T>* rows, int n, Stage<T>& stage)
      : rows_(rows), row_count_(padded_rows<T>(n)), stage_(stage) {}

  template <int K>
  __device__ void run(Chain<T> (&chains)[K]) {
    constexpr int share = stage_rows / warp_threads;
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

      advance(chains, min(stage_rows, row_count_ - first));
    }
  }

  /// A matrix that fits the stage can be loaded once. Its sweeps then need fewer registers.
  __device__ void keep() {
    for (int i = lane(); i < row_count_; i += warp_threads) stage_.rows[i] = rows_[i];
    __syncwarp();
  }
  template <int K>
  __device__ void run_kept(Chain<T> (&chains)[K]) {
    advance(chains, row_count_);
  }

  __device__ int count(T x) {
    Chain<T> chains[1] = {{x}};
    run(chains);
    return chains[0].changes;
  }

 private:
  template <int K>
  __device__ void advance(Chain<T> (&chains)[K], int rows) {
    if (careful_stages_ == 0 && passed_quickly(chains, rows)) return;
    pass<Minors<T>::careful_rows>(chains, rows);
    --careful_stages_;
  }

  /// Takes the chains through the stage, and rescales after every `Rows` rows.
  template <int Rows, int K>
  __device__ void pass(Chain<T> (&chains)[K], int rows) const {
    constexpr int together = Rows < 8 ? 8 : Rows;
    const int groups = rows / together;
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
  }

  /// Leaves the chains as they were if that did not rescale often enough. The minors may shrink
  /// fast only where the diagonal is near x, so it is tried again later, but ever more rarely.
  template <int K>
  __device__ bool passed_quickly(Chain<T> (&chains)[K], int rows) {
    Chain<T> tried[K];
#pragma unroll
    for (int k = 0; k < K; ++k) tried[k] = chains[k];
    pass<Minors<T>::quick_rows>(tried, rows);
    bool sound = true;
#pragma unroll
    for (const Chain<T>& chain : tried) sound = sound && chain.is_sound();
    if (!__all_sync(whole_warp, sound)) {
      careful_stages_ = ++failures_;
      return false;
    }
#pragma unroll
    for (int k = 0; k < K; ++k) chains[k] = tried[k];
    failures_ = 0;
    return true;
  }

  const Row<T>* rows_;
  int row_count_;
  Stage<T>& stage_;
  int failures_ = 0;        ///< Quick passes that have failed since one succeeded.
  int careful_stages_ = 0;  ///< How many come before the next quick pass.
};

}  // namespace bisection
