// Checks the arguments of <assay/nufft.h>, and states them as the operation's contract does.
#include <assay/nufft.h>

#include "../common/range.hpp"
#include "linkable/arguments.hpp"
#include "linkable/task.hpp"
#include "nufft/size_limits.hpp"

namespace {

using namespace assay::library;
using assay::Nufft;

constexpr int64_t max_items = int64_t{1} << 40;

Nufft::Sizes sizes_of(const assay_nufft_problem& p) {
  require_within("kind", p.kind, 1, 3);
  require_within("dims", p.dims, 1, 3);
  require_within("vectors", p.vectors, 1, 1 << 16);
  require_within("fft_order", p.fft_order, 0, 1);
  require_within("period", p.period, 1e-30, 1e30);
  Nufft::Sizes sizes{.single = real_type(p.type) == ASSAY_F32,
                     .kind = p.kind,
                     .dims = p.dims,
                     .vectors = static_cast<int>(p.vectors),
                     .sign = p.sign,
                     .fft_order = p.fft_order == 1 && p.kind != 3,
                     .tol = p.tolerance,
                     .period = p.period};
  for (int axis = 0; p.kind != 3 && axis < p.dims; ++axis) {
    require_within("an axis of modes", p.modes[axis], 1, 1 << 28);
    sizes.modes[axis] = static_cast<int>(p.modes[axis]);
  }
  nufft_reference::require_within_limits(sizes);
  return sizes;
}

/// Returns the box that holds the coordinates, and refuses any that is not finite.
Nufft::Box box_of(const char* name, const Nufft::Sizes& sizes, const void* coordinates,
                  int64_t count, CUstream_st* stream) {
  const std::size_t element = sizes.single ? sizeof(float) : sizeof(double);
  require_usable({{name, coordinates, sizes.dims * count * element, element, false}});
  Nufft::Box box;
  for (int axis = 0; count > 0 && axis < sizes.dims; ++axis) {
    const auto [least, most] =
        sizes.single
            ? nufft::range_of(static_cast<const float*>(coordinates) + axis * count, count, stream)
            : nufft::range_of(static_cast<const double*>(coordinates) + axis * count, count,
                              stream);
    if (!std::isfinite(least) || !std::isfinite(most))
      refuse("the ", name, " have a coordinate along ", "xyz"[axis], " that is not finite");
    nufft_reference::set_interval(box, axis, least, most);
  }
  return box;
}

struct Transforming : Task {
  explicit Transforming(const Nufft::Sizes& sizes) { Nufft::describe(sizes, *this); }
};

}  // namespace

struct assay_nufft_plan {
  assay_nufft_plan(std::size_t max_bytes, const assay_nufft_problem* problem)
      : max_workspace_bytes(max_bytes), sizes(sizes_of(required("problem", problem))) {}

  std::size_t max_workspace_bytes;
  Nufft::Sizes sizes;
  std::optional<PlanOf<Transforming>> sized;
  bool has_points = false;
};

assay_call_status assay_nufft_plan_create(const assay_nufft_problem* problem,
                                          size_t max_workspace_bytes, assay_nufft_plan** plan) {
  return guarded([&] { create(plan, max_workspace_bytes, problem); });
}

assay_call_status assay_nufft_plan_set_points(assay_nufft_plan* plan, int64_t point_count,
                                              const void* points, int64_t frequency_count,
                                              const void* frequencies, CUstream_st* stream) {
  return guarded([&] {
    required("plan", plan).has_points = false;
    Nufft::Sizes sizes = plan->sizes;
    require_within("point_count", sizes.count = point_count, 0, max_items);
    const Nufft::Box box = box_of("points", sizes, points, point_count, stream);
    if (sizes.kind == 3) {
      require_within("frequency_count", sizes.frequency_count = frequency_count, 0, max_items);
      sizes.point_box = box;
      sizes.frequency_box = box_of("frequencies", sizes, frequencies, frequency_count, stream);
    }
    nufft_reference::require_within_limits(sizes);
    if (!plan->sized || sizes != plan->sizes) plan->sized.emplace(plan->max_workspace_bytes, sizes);
    plan->sizes = sizes;
    plan->sized->task.bind("points", points);
    if (sizes.kind == 3) plan->sized->task.bind("frequencies", frequencies);
    plan->sized->plan.prepare(stream);
    plan->has_points = true;
  });
}

assay_call_status assay_nufft_plan_run(assay_nufft_plan* plan, const void* input, void* output,
                                       CUstream_st* stream) {
  return guarded([&] {
    if (!required("plan", plan).has_points || !plan->sized)
      refuse("the plan has no points: call assay_nufft_plan_set_points");
    plan->sized->task.bind(Nufft::input_name(plan->sizes.kind), input);
    plan->sized->task.bind("result", output);
    plan->sized->plan.run(stream);
  });
}

void assay_nufft_plan_destroy(assay_nufft_plan* plan) { delete plan; }

const char* assay_nufft_message(void) { return last_message(); }
