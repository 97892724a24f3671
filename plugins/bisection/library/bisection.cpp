// Checks the arguments of <assay/bisection.h>, and states them as the operation's contract does.
#include <assay/bisection.h>

#include "linkable/call.hpp"
#include "linkable/tuned.hpp"

#include <limits>

namespace {

using namespace assay::library;

void require_range_of_values(const assay_bisection_problem& p) {
  if (p.first != 0 || p.count != 0) refuse("by_value is set, so first and count need to be 0");
  const bool rises = p.type == ASSAY_NUMBER_F32
                         ? static_cast<float>(p.above) < static_cast<float>(p.up_to)
                         : p.above < p.up_to;
  if (!rises) refuse("the range (", p.above, ", ", p.up_to, "] is empty in this type");
}

struct Search : assay::ProblemBuilder {
  explicit Search(const assay_bisection_problem& p) {
    const std::int32_t type = real_type(p.type);
    require_within("n", p.n, 1, 1'000'000);
    require_within("batch", p.batch, 1, (int64_t{1} << 28) / p.n);
    require_within("first", p.first, 0, p.n - 1);
    require_within("count", p.count, 0, p.n - p.first);
    require_within("tolerance", p.tolerance, 0, std::numeric_limits<double>::max());
    if (p.by_value != 0) require_range_of_values(p);
    const int64_t end = p.count == 0 ? p.n : p.first + p.count;
    constexpr double infinity = std::numeric_limits<double>::infinity();

    add_buffer("diagonal", type, ASSAY_INPUT, {p.batch, p.n});
    add_buffer("offdiagonal", type, ASSAY_INPUT, {p.batch, p.n - 1});
    add_buffer("values", type, ASSAY_OUTPUT, {p.batch, end - p.first});
    add_buffer("found", ASSAY_I64, ASSAY_OUTPUT, {p.batch});
    add_real("tolerance", p.tolerance);
    add_integer("first", p.first);
    add_integer("end", end);
    add_integer("by_value", p.by_value != 0 ? 1 : 0);
    add_real("above", p.by_value != 0 ? p.above : -infinity);
    add_real("up_to", p.by_value != 0 ? p.up_to : infinity);
  }
};

}  // namespace

assay_call_status assay_bisection_workspace_bytes(const assay_bisection_problem* problem,
                                                  size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    answer = workspace_bytes_for(Search(required("problem", problem)).get());
  });
}

assay_call_status assay_bisection(const assay_bisection_problem* problem, const void* diagonal,
                                  const void* offdiagonal, void* values, int64_t* found,
                                  void* workspace, size_t workspace_bytes, CUstream_st* stream) {
  return guarded([&] {
    Search search(required("problem", problem));
    search.buffer("diagonal").data = const_cast<void*>(diagonal);
    search.buffer("offdiagonal").data = const_cast<void*>(offdiagonal);
    search.buffer("values").data = values;
    search.buffer("found").data = found;
    enqueue(search.get(), Steps::both, {workspace, workspace_bytes, stream});
  });
}

const char* assay_bisection_message(void) { return last_message(); }
