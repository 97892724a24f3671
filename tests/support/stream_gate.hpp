// Holds a CUDA stream, to show that a call returns while its work cannot have begun.
#pragma once

#include <cuda_runtime.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace assay::test {

class StreamGate {
 public:
  explicit StreamGate(cudaStream_t stream) : stream_(stream) {
    if (cudaLaunchHostFunc(stream, hold, &state_) != cudaSuccess) state_ = State::gave_up;
  }
  StreamGate(const StreamGate&) = delete;
  StreamGate& operator=(const StreamGate&) = delete;
  ~StreamGate() {
    open();
    cudaStreamSynchronize(stream_);
  }

  /// Says whether it was still shut. It gives up after ten seconds, so that a call that waits ends.
  bool open() { return state_.exchange(State::opened) == State::shut; }

 private:
  enum class State { shut, opened, gave_up };

  static void hold(void* shared) {
    auto& state = *static_cast<std::atomic<State>*>(shared);
    for (int wait = 0; wait < 10'000 && state == State::shut; ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (state == State::shut) state = State::gave_up;
  }

  cudaStream_t stream_;
  std::atomic<State> state_ = State::shut;
};

}  // namespace assay::test
