/* Reads a grid of 16 cells, of which only cell 8 is set, at that cell and at its two neighbours. */
#include <assay/interp.h>

#include "managed.h"

int main(void) {
  assay_interp_problem problem = {
      .type = ASSAY_NUMBER_F64, .dims = 1, .cells = {16}, .points = 3, .vectors = 1, .period = 16};
  const double places[] = {-1, 0, 1};
  const double grid[2 * 16] = {[2 * 8] = 2};
  double* results = managed(NULL, 2 * sizeof places);

  assay_interp_plan* plan = NULL;
  finish(assay_interp_choose_kernel(1e-6, &problem), assay_interp_message);
  finish(assay_interp_plan_create(&problem, SIZE_MAX, &plan), assay_interp_message);
  finish(assay_interp_plan_set_points(plan, managed(places, sizeof places), NULL),
         assay_interp_message);
  finish(assay_interp_plan_run(plan, managed(grid, sizeof grid), results, NULL),
         assay_interp_message);
  assay_interp_plan_destroy(plan);

  for (int point = 0; point < 3; ++point) printf("%.2f\n", results[2 * point]);
  return 0;
}
