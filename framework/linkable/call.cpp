#include "linkable/call.hpp"

namespace assay::library {
namespace {

thread_local char message[256];

assay_call_status fail(assay_call_status status, const char* text) {
  std::snprintf(message, sizeof message, "%s", text);
  return status;
}

}  // namespace

assay_call_status guarded(const std::function<void()>& body) noexcept {
  try {
    message[0] = 0;
    body();
    return ASSAY_CALL_SUCCESS;
  } catch (const Refusal& refusal) {
    return fail(refusal.status, refusal.message.c_str());
  } catch (const Error& error) {
    const bool declined = error.status() == ASSAY_UNSUPPORTED || error.status() == ASSAY_INVALID;
    return fail(declined ? ASSAY_CALL_INVALID_ARGUMENT : ASSAY_CALL_DEVICE_ERROR, error.what());
  } catch (const std::bad_alloc&) {
    return fail(ASSAY_CALL_ALLOCATION_FAILED, "the host ran out of memory");
  } catch (const std::exception& error) {
    return fail(ASSAY_CALL_DEVICE_ERROR, error.what());
  }
}

const char* last_message() { return message; }

}  // namespace assay::library
