// A large block of host memory that is only streamed through, to time the memory or flush caches.
#pragma once

#include <cstdint>
#include <memory>

namespace assay {

class SweepMemory {
 public:
  /// Every page is touched, so that a read reaches the memory.
  explicit SweepMemory(std::int64_t bytes);

  char* data() const { return data_.get(); }
  /// Reads one byte of every cache line, with every thread, since each core has its own caches.
  void read() const;

 private:
  struct Release {
    void operator()(char* data) const;
  };

  std::int64_t bytes_;
  std::unique_ptr<char, Release> data_;
};

}  // namespace assay
