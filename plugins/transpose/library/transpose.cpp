// Checks the arguments of <assay/transpose.h>, and states them as the operation's contract does.
#include <assay/transpose.h>

#include "linkable/call.hpp"
#include "linkable/task.hpp"

#include <assay/transpose/contract.hpp>

#include <bit>
#include <cstdio>

namespace {

using namespace assay::library;

constexpr std::int64_t max_elements = std::int64_t{1} << 40;

struct Transposition : Task {
  Transposition(int layout, std::int64_t rows, std::int64_t cols, std::size_t element_bytes,
                std::int64_t batch = 1) {
    if (layout != ASSAY_TRANSPOSE_ROW_MAJOR && layout != ASSAY_TRANSPOSE_COLUMN_MAJOR) {
      refuse("layout is ", layout,
             ", needs ASSAY_TRANSPOSE_ROW_MAJOR or ASSAY_TRANSPOSE_COLUMN_MAJOR");
    }
    if (rows < 0 || cols < 0)
      refuse("the matrix is ", rows, " x ", cols, ", needs no negative side");
    if (rows > 0 && cols > max_elements / rows) {
      refuse("the matrix is ", rows, " x ", cols, ", needs at most 2^40 elements");
    }
    if (batch < 0 || (batch > 0 && rows * cols > max_elements / batch))
      refuse("batch is ", batch, ", needs 0 or more, and at most 2^40 elements in all");
    if (element_bytes == 0 || 16 % element_bytes != 0) {
      refuse("element_bytes is ", element_bytes, ", needs 1, 2, 4, 8 or 16");
    }
    constexpr std::int32_t types[] = {ASSAY_U8, ASSAY_F16, ASSAY_F32, ASSAY_F64, ASSAY_C128};
    assay::Transpose::describe(*this, rows, cols, batch, layout == ASSAY_TRANSPOSE_COLUMN_MAJOR,
                               types[std::countr_zero(element_bytes)], true);
  }
};

void say(const char* text) { std::fprintf(stderr, "assay_transpose: %s\n", text); }

}  // namespace

struct assay_transpose_plan : PlanOf<Transposition> {
  using PlanOf::PlanOf;
};

assay_call_status assay_transpose_workspace_bytes(assay_transpose_layout layout, int64_t rows,
                                                  int64_t cols, size_t element_bytes,
                                                  size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    Transposition task(layout, rows, cols, element_bytes);
    answer = workspace_bytes_for(task);
  });
}

assay_call_status assay_transpose(assay_transpose_layout layout, int64_t rows, int64_t cols,
                                  size_t element_bytes, void* data, void* workspace,
                                  size_t workspace_bytes, CUstream_st* stream, int verbosity) {
  const assay_call_status status = guarded([&] {
    auto& task = remembered<Transposition, int>(layout, rows, cols, element_bytes);
    task.bind("matrix", data);
    const assay_variant& used = enqueue(task, Steps::both, {workspace, workspace_bytes, stream});
    if (verbosity >= 2)
      say(assay::concat(rows, " x ", cols, " of ", element_bytes, " bytes by ", used.name, ": ",
                        used.idea)
              .c_str());
  });
  if (status != ASSAY_CALL_SUCCESS && verbosity >= 1) say(last_message());
  return status;
}

assay_call_status assay_transpose_plan_create(assay_transpose_layout layout, int64_t rows,
                                              int64_t cols, size_t element_bytes,
                                              size_t max_workspace_bytes,
                                              assay_transpose_plan** plan) {
  return guarded([&] { create(plan, max_workspace_bytes, layout, rows, cols, element_bytes); });
}

assay_call_status assay_transpose_batch_plan_create(assay_transpose_layout layout, int64_t rows,
                                                    int64_t cols, int64_t batch,
                                                    size_t element_bytes,
                                                    size_t max_workspace_bytes,
                                                    assay_transpose_plan** plan) {
  return guarded(
      [&] { create(plan, max_workspace_bytes, layout, rows, cols, element_bytes, batch); });
}

assay_call_status assay_transpose_plan_run(assay_transpose_plan* plan, void* data,
                                           CUstream_st* stream) {
  return guarded([&] {
    required("plan", plan).task.bind("matrix", data);
    plan->plan.run(stream);
  });
}

void assay_transpose_plan_destroy(assay_transpose_plan* plan) { delete plan; }

const char* assay_transpose_message(void) { return last_message(); }
