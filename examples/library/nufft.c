/* Transforms one point, a quarter of a period from 0, and prints its modes from -1 to 1. */
#include <assay/nufft.h>

#include "managed.h"

int main(void) {
  const assay_nufft_problem problem = {.type = ASSAY_NUMBER_F64,
                                       .kind = 1,
                                       .dims = 1,
                                       .modes = {3},
                                       .vectors = 1,
                                       .sign = 1,
                                       .tolerance = 1e-9,
                                       .period = 1};
  const double place = 0.25;
  const double strength[] = {2, 1};
  double* modes = managed(NULL, 3 * sizeof strength);

  assay_nufft_plan* plan = NULL;
  finish(assay_nufft_plan_create(&problem, SIZE_MAX, &plan), assay_nufft_message);
  finish(assay_nufft_plan_set_points(plan, 1, managed(&place, sizeof place), 0, NULL, NULL),
         assay_nufft_message);
  finish(assay_nufft_plan_run(plan, managed(strength, sizeof strength), modes, NULL),
         assay_nufft_message);
  assay_nufft_plan_destroy(plan);

  for (int mode = 0; mode < 3; ++mode) printf("%.6f %.6f\n", modes[2 * mode], modes[2 * mode + 1]);
  return 0;
}
