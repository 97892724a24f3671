// Checks the arguments of <assay/reduce.h>, and states them as the operation's contract does.
#include <assay/reduce.h>

#include "linkable/arguments.hpp"
#include "linkable/call.hpp"
#include "linkable/task.hpp"

namespace {

using namespace assay::library;

struct Reduction : Task {
  Reduction(int number, int op, int64_t rows, int64_t elements, int components, bool ragged) {
    constexpr int64_t max_count = int64_t{1} << 38;
    require_within("rows", rows, 0, max_count);
    require_within("elements", elements, 0, max_count);
    require_within("components", components, 1, 4);
    if (rows == 0 ? elements != 0 : !ragged && elements % rows != 0) {
      refuse(elements, " elements do not make ", rows, " rows of one length");
    }
    const bool paired = number == ASSAY_NUMBER_DOUBLE_DOUBLE;
    const std::int32_t type = paired ? ASSAY_F64 : element_type(number);
    if (op == ASSAY_OPERATOR_SUM_DOUBLE_DOUBLE || op == ASSAY_OPERATOR_SUM_EXACT) {
      if (type == ASSAY_I32 || type == ASSAY_I64) refuse("integers take only ASSAY_OPERATOR_SUM");
      accuracies = op == ASSAY_OPERATOR_SUM_EXACT ? "exact" : "extended|exact";
      op = ASSAY_OPERATOR_SUM;
    }

    const int width = components * (paired ? 2 : 1);
    add_buffer("values", type, ASSAY_INPUT, {elements, width}).alignment = paired ? 16 : 0;
    if (ragged) add_buffer("offsets", ASSAY_I64, ASSAY_INPUT, {rows + 1});
    assay_buffer& result = add_buffer("result", type, ASSAY_OUTPUT, {rows, width});
    result.rank = width == 1 ? 1 : 2;
    result.alignment = paired ? 16 : 0;
    add_text("op", operator_name(op));
    add_integer("rows", rows);
    add_integer("n", rows == 0 ? 0 : assay::ceil_div(elements, rows));
    add_integer("components", components);
    add_integer("double_double", paired ? 1 : 0);
  }

  void bind_all(const void* values, const int64_t* offsets, void* result) {
    bind("values", values);
    bind("result", result);
    bind_offsets(offsets);
  }
};

}  // namespace

struct assay_reduce_plan : PlanOf<Reduction> {
  using PlanOf::PlanOf;
};

assay_call_status assay_reduce_workspace_bytes(assay_number type, assay_operator op, int64_t rows,
                                               int64_t elements, int components, int ragged,
                                               size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    Reduction task(type, op, rows, elements, components, ragged != 0);
    answer = workspace_bytes_for(task);
  });
}

assay_call_status assay_reduce(assay_number type, assay_operator op, int64_t rows, int64_t elements,
                               int components, const void* values, const int64_t* offsets,
                               void* result, void* workspace, size_t workspace_bytes,
                               CUstream_st* stream) {
  return guarded([&] {
    auto& task =
        remembered<Reduction, int, int>(type, op, rows, elements, components, offsets != nullptr);
    task.bind_all(values, offsets, result);
    enqueue(task, Steps::both, {workspace, workspace_bytes, stream});
  });
}

assay_call_status assay_reduce_plan_create(assay_number type, assay_operator op, int64_t rows,
                                           int64_t elements, int components, int ragged,
                                           size_t max_workspace_bytes, assay_reduce_plan** plan) {
  return guarded([&] {
    create(plan, max_workspace_bytes, type, op, rows, elements, components, ragged != 0);
  });
}

assay_call_status assay_reduce_plan_run(assay_reduce_plan* plan, const void* values,
                                        const int64_t* offsets, void* result, CUstream_st* stream) {
  return guarded([&] {
    required("plan", plan).task.bind_all(values, offsets, result);
    plan->plan.run(stream);
  });
}

void assay_reduce_plan_destroy(assay_reduce_plan* plan) { delete plan; }

const char* assay_reduce_message(void) { return last_message(); }
