// The CUDA device is a separate module, so that the worker starts on a machine without CUDA.
#include "worker/device/cuda_capture.cuh"
#include "worker/device/cuda_ceilings.cuh"
#include "worker/device/cuda_checksums.cuh"
#include "worker/device/cuda_guard_pages.cuh"
#include "worker/device/device.hpp"
#include "worker/device/nvml_clock.hpp"

#include <atomic>
#include <map>
#include <thread>
#include <utility>

namespace assay {
namespace {

using cuda::check;

/// Keeps the stream busy while the host enqueues the work, so that launch gaps are not timed.
constexpr std::int64_t head_start_cycles = 200'000;
constexpr std::int64_t max_gate_cycles = 40'000'000;
constexpr std::size_t staging_bytes = 64 << 20;
/// Pinning memory takes longer than a small case does, so blocks of this size are kept for reuse.
constexpr std::size_t kept_pinned_bytes = 64 << 10;

__global__ void hold_stream(std::int64_t cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

__global__ void hold_until_open(const volatile int* is_open) {
  const long long start = clock64();
  while (*is_open == 0 && clock64() - start < max_gate_cycles) {
  }
}

std::string version_text(int version) { return concat(version / 1000, ".", version % 1000 / 10); }

/// The device lives until the process exits, which releases its resources.
class CudaDevice final : public Device {
 public:
  explicit CudaDevice(int gpu) {
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
      int driver = 0;
      cudaDriverGetVersion(&driver);
      throw Error(ASSAY_UNAVAILABLE, driver == 0 ? "no GPU: there is no NVIDIA driver"
                                                 : concat("no GPU: ", cudaGetErrorString(status)));
    }
    if (gpu >= count) {
      throw Error(ASSAY_UNAVAILABLE, concat("no GPU ", gpu, ": the GPUs are 0 to ", count - 1));
    }
    check(cudaSetDevice(gpu));
    check(cudaGetDeviceProperties(&properties_, gpu));
    cudaStream_t handle = nullptr;
    check(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking));
    stream_ = cuda::Stream(handle);
    check(cudaEventCreate(&start_));
    check(cudaEventCreate(&stop_));
    checksums_.emplace(stream_);
    const auto flush_bytes = 2 * static_cast<std::size_t>(properties_.l2CacheSize);
    void* flush_data = allocate(flush_bytes, ASSAY_MEMORY_DEVICE);
    fill(flush_data, 1, flush_bytes);
    flush_data_ = {static_cast<const std::byte*>(flush_data), flush_bytes};
    guard_pages_.emplace(gpu);
    first_set_aside_bytes_ = set_aside_bytes();
  }

  void* allocate(std::size_t bytes, std::int32_t memory) override {
    const bool kept = memory == ASSAY_MEMORY_HOST && bytes <= kept_pinned_bytes;
    for (auto& [block, in_use] : kept_pinned_) {
      if (kept && !std::exchange(in_use, true)) return block;
    }
    void* data = nullptr;
    check(memory == ASSAY_MEMORY_HOST
              ? cudaHostAlloc(&data, std::max(bytes, kept_pinned_bytes), cudaHostAllocMapped)
              : cudaMalloc(&data, bytes));
    if (kept) kept_pinned_[data] = true;
    return data;
  }
  void release(void* data, std::int32_t memory) noexcept override {
    if (const auto kept = kept_pinned_.find(data); kept != kept_pinned_.end()) {
      cudaDeviceSynchronize();  // A kernel may still be writing to it.
      kept->second = false;
    } else {
      memory == ASSAY_MEMORY_HOST ? cudaFreeHost(data) : cudaFree(data);
    }
  }
  std::span<std::byte> allocate_guarded(std::size_t bytes, std::int32_t memory) override {
    if (memory == ASSAY_MEMORY_HOST || !guard_pages_->supported()) return {};
    return guard_pages_->allocate(bytes);
  }
  void release_guarded(std::span<std::byte> pages) noexcept override {
    guard_pages_->release(pages);
  }

  std::uint64_t free_bytes() override {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total));
    return free;
  }
  MemoryUse meter(const Work& work) override {
    const std::uint64_t before = free_bytes();
    work();
    const auto net = static_cast<std::int64_t>(before - free_bytes());
    return {std::max<std::int64_t>(net, 0), net, false};
  }
  /// CUDA does not record peak usage, so a second thread polls the free memory.
  std::int64_t watched_peak(const Work& work) override {
    int gpu = 0;
    check(cudaGetDevice(&gpu));
    const std::size_t before = free_bytes();
    std::size_t min_free = before;
    std::atomic<bool> watching = false;
    {
      const std::jthread watcher([&](const std::stop_token& stop) {
        cudaSetDevice(gpu);
        for (std::size_t free = 0, total = 0; !stop.stop_requested(); watching = true) {
          if (cudaMemGetInfo(&free, &total) == cudaSuccess) min_free = std::min(min_free, free);
          std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
      });
      while (!watching) std::this_thread::yield();
      work();
    }
    return static_cast<std::int64_t>(before - min_free);
  }

  void enqueue_fill(void* data, int byte, std::size_t bytes) override {
    if (bytes != 0) check(cudaMemsetAsync(data, byte, bytes, stream_.get()));
  }
  void enqueue_copy(void* to, const void* from, std::size_t bytes) override {
    if (bytes != 0) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_.get()));
  }
  void enqueue_delay() override { stream_.launch(hold_stream, {1, 1}, 5 * head_start_cycles); }
  void allow_for_slow_callers() override {
    gate_ = static_cast<int*>(allocate(sizeof(int), ASSAY_MEMORY_HOST));
  }
  void enqueue_gate() override {
    if (gate_ == nullptr) return;
    *gate_ = 0;
    stream_.launch(hold_until_open, {1, 1}, gate_);
  }

  std::vector<std::uint64_t> checksums(const std::vector<Bytes>& ranges) override {
    return checksums_->of(ranges);
  }

  void* stream() override { return stream_.get(); }
  void synchronise() override {
    if (gate_ != nullptr) *gate_ = 1;
    check(cudaDeviceSynchronize());
    check(cudaGetLastError());
  }

  std::optional<std::string> capture_violation(const Work& enqueue) override {
    return find_capture_violation(stream_.get(), enqueue);
  }
  std::optional<std::string> changed_setting() override {
    if (!can_pin_lines()) return std::nullopt;
    cudaStreamAttrValue policy{};
    check(cudaStreamGetAttribute(stream_.get(), cudaStreamAttributeAccessPolicyWindow, &policy));
    if (policy.accessPolicyWindow.num_bytes != 0)
      return "left an L2 access policy on the caller's stream";
    if (set_aside_bytes() != first_set_aside_bytes_)
      return "left part of L2 set aside for its own data";
    return std::nullopt;
  }

  /// Flushes by reading, because writes would leave dirty lines for the timed work to write back.
  void flush_cache() override {
    if (can_pin_lines()) check(cudaCtxResetPersistingL2Cache());
    checksums_->enqueue_reading({&flush_data_, 1});
  }

  double time_ms(const Work& enqueue) override {
    enqueue_gate();
    stream_.launch(hold_stream, {1, 1}, head_start_cycles);
    check(cudaEventRecord(start_, stream_.get()));
    enqueue();
    check(cudaEventRecord(stop_, stream_.get()));
    synchronise();
    float ms = 0;
    check(cudaEventElapsedTime(&ms, start_, stop_));
    return ms;
  }

  std::vector<double> laps_ms(const std::function<void(const Work&)>& enqueue) override {
    std::vector<std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>> events;
    const Work lap = [&] {
      cudaEvent_t event = nullptr;
      check(cudaEventCreate(&event));
      events.emplace_back(event, cudaEventDestroy);
      check(cudaEventRecord(event, stream_.get()));
    };
    time_ms([&] {
      enqueue(lap);
      lap();
    });
    std::vector<double> laps;
    for (std::size_t i = 1; i < events.size(); ++i) {
      float ms = 0;
      check(cudaEventElapsedTime(&ms, events[i - 1].get(), events[i].get()));
      laps.push_back(ms);
    }
    return laps;
  }

  ClockReading read_clock() override {
    if (!clock_) {
      int gpu = 0;
      char bus_id[32];
      check(cudaGetDevice(&gpu));
      check(cudaDeviceGetPCIBusId(bus_id, sizeof bus_id, gpu));
      clock_.emplace(bus_id);
    }
    return clock_->read();
  }

  /// The host side of the transfer is pinned memory.
  double transfer_ms(void* data, std::size_t bytes, bool upload) override {
    if (staging_ == nullptr) staging_ = allocate(staging_bytes, ASSAY_MEMORY_HOST);
    return time_ms([&] {
      for (std::size_t done = 0; done < bytes; done += staging_bytes) {
        void* part = static_cast<std::byte*>(data) + done;
        check(cudaMemcpyAsync(upload ? part : staging_, upload ? staging_ : part,
                              std::min(staging_bytes, bytes - done), cudaMemcpyDefault,
                              stream_.get()));
      }
    });
  }

  DeviceFacts describe() override {
    int driver = 0;
    int runtime = 0;
    check(cudaDriverGetVersion(&driver));
    check(cudaRuntimeGetVersion(&runtime));
    return {.model = properties_.name,
            .details = {{"guard pages", guard_pages_->supported() ? "on" : "not supported"},
                        {"compute capability", concat(properties_.major, ".", properties_.minor)},
                        {"memory", concat(properties_.totalGlobalMem >> 20, " MiB")},
                        {"CUDA driver", version_text(driver)},
                        {"CUDA runtime", version_text(runtime)}}};
  }

  Ceilings measure_ceilings() override { return measure_cuda_ceilings(*this); }

 private:
  bool can_pin_lines() const { return properties_.persistingL2CacheMaxSize > 0; }

  std::size_t set_aside_bytes() const {
    std::size_t bytes = 0;
    if (can_pin_lines()) check(cudaDeviceGetLimit(&bytes, cudaLimitPersistingL2CacheSize));
    return bytes;
  }

  std::optional<CudaChecksums> checksums_;
  std::optional<CudaGuardPages> guard_pages_;
  std::optional<NvmlClock> clock_;
  std::size_t first_set_aside_bytes_ = 0;
  std::map<void*, bool> kept_pinned_;  ///< Whether each block is in use.
  cudaDeviceProp properties_{};
  cuda::Stream stream_{nullptr};
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
  Bytes flush_data_;
  void* staging_ = nullptr;
  volatile int* gate_ = nullptr;  ///< This is in mapped host memory.
};

}  // namespace
}  // namespace assay

extern "C" __attribute__((visibility("default"))) assay::Device* assay_cuda_device(
    int gpu, assay_message* message) {
  assay::Device* device = nullptr;
  assay::detail::guarded(message, [&] { device = new assay::CudaDevice(gpu); });
  return device;
}
