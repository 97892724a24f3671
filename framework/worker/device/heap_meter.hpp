// Counts the bytes that all threads allocate through the malloc family, which includes `new`.
//
// It is a library of its own, so that it can be preloaded into Python. It needs only the C library,
// so Python's packages still get their own C++ runtime.
#pragma once

#include <cstdint>

namespace assay {

/// Counts from zero until the object is destroyed. There must be only one at a time.
class HeapMeter {
 public:
  HeapMeter() noexcept;
  HeapMeter(const HeapMeter&) = delete;
  HeapMeter& operator=(const HeapMeter&) = delete;
  ~HeapMeter();

  static std::int64_t peak() noexcept;
  static std::int64_t net() noexcept;
};

}  // namespace assay
