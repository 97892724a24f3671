// Checks the arguments of <assay/reduce.h>, and states them as the operation's contract does.
#include <assay/reduce.h>

#include "linkable/call.hpp"
#include "linkable/device.hpp"
#include "linkable/tuned.hpp"

namespace {

using namespace assay::library;

struct Reduction : assay::ProblemBuilder {
  Reduction(int number, int op, int64_t rows, int64_t elements, int components, bool ragged) {
    constexpr int64_t max_count = int64_t{1} << 38;
    require_within("rows", rows, 0, max_count);
    require_within("elements", elements, 0, max_count);
    require_within("components", components, 1, 4);
    if (rows == 0 ? elements != 0 : !ragged && elements % rows != 0) {
      refuse(elements, " elements do not make ", rows, " rows of one length");
    }
    add_buffer("values", element_type(number), ASSAY_INPUT, {elements, components});
    if (ragged) add_buffer("offsets", ASSAY_I64, ASSAY_INPUT, {rows + 1});
    add_buffer("result", element_type(number), ASSAY_OUTPUT, {rows, components});
    add_text("op", operator_name(op));
    add_integer("rows", rows);
    add_integer("n", rows == 0 ? 0 : assay::ceil_div(elements, rows));
    add_integer("components", components);
    add_integer("double_double", 0);
  }
};

}  // namespace

assay_call_status assay_reduce_workspace_bytes(assay_number type, assay_operator op, int64_t rows,
                                               int64_t elements, int components, int ragged,
                                               size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    answer =
        workspace_bytes_for(Reduction(type, op, rows, elements, components, ragged != 0).get());
  });
}

assay_call_status assay_reduce(assay_number type, assay_operator op, int64_t rows, int64_t elements,
                               int components, const void* values, const int64_t* offsets,
                               void* result, void* workspace, size_t workspace_bytes,
                               CUstream_st* stream) {
  return guarded([&] {
    Reduction problem(type, op, rows, elements, components, offsets != nullptr);
    problem.buffer("values").data = const_cast<void*>(values);
    if (offsets != nullptr) {
      problem.buffer("offsets").data = const_cast<int64_t*>(offsets);
      // 32-bit offsets, which other libraries take, fill only half of what would be read.
      if (!device_can_reach(offsets + rows))
        refuse("offsets is not ", rows + 1, " int64_t values that the current device can reach");
    }
    problem.buffer("result").data = result;
    enqueue(problem.get(), Steps::both, {workspace, workspace_bytes, stream});
  });
}

const char* assay_reduce_message(void) { return last_message(); }
