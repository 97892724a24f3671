// Checks the arguments of <assay/scan.h>, and states them as the operation's contract does.
#include <assay/scan.h>

#include "linkable/call.hpp"
#include "linkable/tuned.hpp"

namespace {

using namespace assay::library;

struct Scanning : assay::ProblemBuilder {
  Scanning(int number, int op, bool exclusive, int64_t n, const void* values, void* result) {
    require_within("n", n, 0, int64_t{1} << 38);
    const bool in_place = values == result;
    add_buffer("values", element_type(number), in_place ? ASSAY_IN_OUT : ASSAY_INPUT, {n}).data =
        const_cast<void*>(values);
    if (!in_place) add_buffer("result", element_type(number), ASSAY_OUTPUT, {n}).data = result;
    add_integer("n", n);
    add_text("op", operator_name(op));
    add_integer("exclusive", exclusive ? 1 : 0);
    add_real("initial", 0);
    add_integer("has_initial", 0);
  }
};

}  // namespace

assay_call_status assay_scan_workspace_bytes(assay_number type, assay_operator op, int64_t n,
                                             size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    answer = workspace_bytes_for(Scanning(type, op, false, n, nullptr, nullptr).get());
  });
}

assay_call_status assay_scan(assay_number type, assay_operator op, int exclusive, int64_t n,
                             const void* values, void* result, void* workspace,
                             size_t workspace_bytes, CUstream_st* stream) {
  return guarded([&] {
    enqueue(Scanning(type, op, exclusive != 0, n, values, result).get(), Steps::both,
            {workspace, workspace_bytes, stream});
  });
}

const char* assay_scan_message(void) { return last_message(); }
