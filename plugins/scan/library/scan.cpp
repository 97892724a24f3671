// Checks the arguments of <assay/scan.h>, and states them as the operation's contract does.
#include <assay/scan.h>

#include "linkable/arguments.hpp"
#include "linkable/call.hpp"
#include "linkable/task.hpp"

namespace {

using namespace assay::library;

struct Scanning : Task {
  Scanning(int number, int op, bool exclusive, int64_t n, bool in_place, int64_t rows = 1,
           bool ragged = false)
      : in_place_(in_place) {
    require_within("n", n, 0, int64_t{1} << 38);
    require_within("rows", rows, 0, int64_t{1} << 38);
    if (rows == 0 ? n != 0 : !ragged && n % rows != 0)
      refuse(n, " items do not make ", rows, " rows of one length");
    std::vector<int64_t> shape{n};
    if (rows != 1 && !ragged) shape = {rows, rows > 0 ? n / rows : 0};
    add_buffer("values", element_type(number), in_place ? ASSAY_IN_OUT : ASSAY_INPUT, shape);
    if (!in_place) add_buffer("result", element_type(number), ASSAY_OUTPUT, shape);
    if (ragged) add_buffer("offsets", ASSAY_I64, ASSAY_INPUT, {rows + 1});
    if (ragged || rows != 1) add_text("extension", "segments");
    add_integer("rows", rows);
    add_integer("n", n);
    add_text("op", operator_name(op));
    add_integer("exclusive", exclusive ? 1 : 0);
    add_real("initial", 0);
    add_integer("has_initial", 0);
  }

  void bind_all(const void* values, const int64_t* offsets, void* result) {
    bind_offsets(offsets);
    if (in_place_ && values != result) refuse("result is not values, and the plan is in place");
    bind("values", values);
    if (!in_place_) bind("result", result);
  }

 private:
  bool in_place_;
};

}  // namespace

struct assay_scan_plan : PlanOf<Scanning> {
  using PlanOf::PlanOf;
};

assay_call_status assay_scan_rows_workspace_bytes(assay_number type, assay_operator op,
                                                  int64_t rows, int64_t n, int ragged,
                                                  size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    size_t most = 0;
    for (int form = 0; form < 4; ++form) {
      Scanning task(type, op, form % 2 == 1, n, form / 2 == 1, rows, ragged != 0);
      most = std::max(most, workspace_bytes_for(task));
    }
    answer = most;
  });
}

assay_call_status assay_scan_rows(assay_number type, assay_operator op, int exclusive, int64_t rows,
                                  int64_t n, const void* values, const int64_t* offsets,
                                  void* result, void* workspace, size_t workspace_bytes,
                                  CUstream_st* stream) {
  return guarded([&] {
    auto& task = remembered<Scanning, int, int>(type, op, exclusive != 0, n, values == result, rows,
                                                offsets != nullptr);
    task.bind_all(values, offsets, result);
    enqueue(task, Steps::both, {workspace, workspace_bytes, stream});
  });
}

assay_call_status assay_scan_workspace_bytes(assay_number type, assay_operator op, int64_t n,
                                             size_t* bytes) {
  return assay_scan_rows_workspace_bytes(type, op, 1, n, 0, bytes);
}

assay_call_status assay_scan(assay_number type, assay_operator op, int exclusive, int64_t n,
                             const void* values, void* result, void* workspace,
                             size_t workspace_bytes, CUstream_st* stream) {
  return assay_scan_rows(type, op, exclusive, 1, n, values, nullptr, result, workspace,
                         workspace_bytes, stream);
}

assay_call_status assay_scan_plan_create(assay_number type, assay_operator op, int exclusive,
                                         int64_t n, int in_place, size_t max_workspace_bytes,
                                         assay_scan_plan** plan) {
  return guarded(
      [&] { create(plan, max_workspace_bytes, type, op, exclusive != 0, n, in_place != 0); });
}

assay_call_status assay_scan_plan_run(assay_scan_plan* plan, const void* values, void* result,
                                      CUstream_st* stream) {
  return guarded([&] {
    required("plan", plan).task.bind_all(values, nullptr, result);
    plan->plan.run(stream);
  });
}

void assay_scan_plan_destroy(assay_scan_plan* plan) { delete plan; }

const char* assay_scan_message(void) { return last_message(); }
