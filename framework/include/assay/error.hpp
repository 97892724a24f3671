// Plugins throw; the kit turns what they throw into a status and a message at the C boundary.
#pragma once

#include <assay/abi.h>

#include <cstdio>
#include <locale>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>

namespace assay {

class Error : public std::runtime_error {
 public:
  Error(assay_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  assay_status status() const { return status_; }

 private:
  assay_status status_;
};

/// Prints the parts into one string, independently of the locale.
template <class... Parts>
[[gnu::noinline]] std::string concat(const Parts&... parts) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  (out << ... << parts);
  return out.str();
}

/// Declines a valid problem. Say what it got and what it needs.
template <class... Parts>
[[noreturn, gnu::cold]] void unsupported(const Parts&... parts) {
  throw Error(ASSAY_UNSUPPORTED, concat(parts...));
}

/// Refuses the user's parameters or files. Name the cause.
template <class... Parts>
[[noreturn, gnu::cold]] void invalid(const Parts&... parts) {
  throw Error(ASSAY_INVALID, concat(parts...));
}

namespace detail {

inline void write(assay_message& message, const char* text) {
  std::snprintf(message.text, sizeof message.text, "%s", text);
}

template <class Body>
assay_status guarded(assay_message* message, Body body) noexcept {
  try {
    body();
    return ASSAY_OK;
  } catch (const Error& error) {
    write(*message, error.what());
    return error.status();
  } catch (const std::bad_alloc&) {
    write(*message, "ran out of memory");
    return ASSAY_UNAVAILABLE;
  } catch (const std::exception& error) {
    write(*message, error.what());
  } catch (...) {
    write(*message, "threw something that is not a std::exception");
  }
  return ASSAY_FAILED;
}

}  // namespace detail
}  // namespace assay
