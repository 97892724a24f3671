// Turns what a call throws into its status and its thread's message.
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

/// A NaN is refused too.
template <class T>
void require_within(const char* name, T value, std::type_identity_t<T> least,
                    std::type_identity_t<T> most) {
  if (!(value >= least && value <= most))
    refuse(name, " is ", value, ", needs ", least, " to ", most);
}

template <class T>
T& required(const char* name, T* pointer) {
  if (pointer == nullptr) refuse(name, " is NULL");
  return *pointer;
}

assay_call_status guarded(const std::function<void()>& body) noexcept;
const char* last_message();

}  // namespace assay::library
