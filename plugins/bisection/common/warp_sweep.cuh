// The sweep of minors.hpp on a GPU. A warp streams the matrix through its own shared memory, and
// each lane evaluates K probes, so one broadcast load feeds K independent dependency chains.
#pragma once

#include "chain.cuh"

#include <assay/cuda/launch.cuh>

#include <cuda_pipeline.h>

namespace bisection {

using assay::cuda::lane;
using assay::cuda::warp_threads;
using assay::cuda::whole_warp;

/// A stage is long enough to hide the latency of loading the next one.
inline constexpr int stage_rows = 128;

template <class T, int StageRows = stage_rows>
struct alignas(16) Stage {
  Row<T> rows[2][StageRows];  ///< One half is swept while the other is loaded.
};

/// All lanes of a warp must call its methods together. Where ptxas saves registers, it loads each
/// row only when it is needed, which halves the speed. The kernels' launch bounds avoid that.
template <class T, int StageRows = stage_rows>
class WarpSweep {
 public:
  __device__ WarpSweep(const Row<T>* rows, int n, Stage<T, StageRows>& stage)
      : rows_(rows), row_count_(padded_rows<T>(n)), stage_(stage) {}

  template <int K>
  __device__ void run(Chain<T> (&chains)[K]) {
#pragma unroll
    for (Chain<T>& chain : chains) chain = {chain.x};
    fetch(0);
    for (int first = 0; first < row_count_; first += StageRows) {
      wait();
      if (first + StageRows < row_count_) fetch(first + StageRows);
      advance(chains, first);
    }
    __syncwarp();
  }

  /// A matrix that fits one stage can be loaded once.
  __device__ void keep() {
    fetch(0);
    wait();
  }
  template <int K>
  __device__ void run_kept(Chain<T> (&chains)[K]) {
    advance(chains, 0);
  }

  __device__ int count(T x) {
    Chain<T> chains[1] = {{x}};
    run(chains);
    return chains[0].changes;
  }

 private:
  __device__ Row<T>* staged(int first) const { return stage_.rows[first / StageRows % 2]; }

  /// Starts to copy a stage, with no use of the registers that the sweep needs.
  __device__ void fetch(int first) {
#pragma unroll
    for (int i = 0; i < StageRows; i += warp_threads) {
      __pipeline_memcpy_async(staged(first) + i + lane(),
                              rows_ + min(first + i + lane(), row_count_ - 1), sizeof(Row<T>));
    }
    __pipeline_commit();
  }
  __device__ static void wait() {
    __pipeline_wait_prior(0);
    __syncwarp();
  }

  template <int K>
  __device__ void advance(Chain<T> (&chains)[K], int first) {
    const Span<const Row<T>> rows(staged(first), min(StageRows, row_count_ - first));
    if (careful_stages_ == 0 && passed_quickly(chains, rows)) return;
    pass<Minors<T>::careful_rows>(chains, rows);
    --careful_stages_;
  }

  /// Takes the chains through the stage, and rescales after every `Rows` rows.
  template <int Rows, int K>
  __device__ static void pass(Chain<T> (&chains)[K], Span<const Row<T>> rows) {
    constexpr int together = Rows < 8 ? 8 : Rows;
    const int groups = static_cast<int>(rows.size()) / together;
#pragma unroll 1
    for (int group = 0; group < groups; ++group) {
#pragma unroll
      for (int i = 0; i < together; ++i) {
        const Row<T> row = rows[group * together + i];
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
  __device__ bool passed_quickly(Chain<T> (&chains)[K], Span<const Row<T>> rows) {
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
  Stage<T, StageRows>& stage_;
  int failures_ = 0;        ///< Quick passes that have failed since one succeeded.
  int careful_stages_ = 0;  ///< How many come before the next quick pass.
};

}  // namespace bisection
