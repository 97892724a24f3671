// Converts an exception from a call into a status and a thread-local message.
#pragma once

#include <assay/call.h>
#include <assay/error.hpp>

#include <functional>

namespace assay::library {

struct Refusal {
  assay_call_status status;
  std::string message;
};

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw Refusal{ASSAY_CALL_INVALID_ARGUMENT, concat(parts...)};
}

/// Throws if the value is out of range or is NaN.
template <class T>
void require_within(const char* name, T value, std::type_identity_t<T> min,
                    std::type_identity_t<T> max) {
  if (!(value >= min && value <= max)) refuse(name, " is ", value, ", needs ", min, " to ", max);
}

template <class T>
T& required(const char* name, T* pointer) {
  if (pointer == nullptr) refuse(name, " is NULL");
  return *pointer;
}

assay_call_status guarded(const std::function<void()>& body) noexcept;
const char* last_message();

}  // namespace assay::library
