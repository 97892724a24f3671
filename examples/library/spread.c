/* Spreads one point, which lies on cell 8 of 16, and prints the cells around it. */
#include <assay/spread.h>

#include "managed.h"

int main(void) {
  assay_spread_problem problem = {
      .type = ASSAY_NUMBER_F64, .dims = 1, .cells = {16}, .points = 1, .vectors = 1, .period = 1};
  const double place = 0;
  const double strength[] = {1, 0};
  const double* points = managed(&place, sizeof place);
  double* grid = managed(NULL, 16 * sizeof strength);

  size_t bytes = 0;
  finish(assay_spread_choose_kernel(1e-6, &problem), assay_spread_message);
  finish(assay_spread_workspace_bytes(&problem, &bytes), assay_spread_message);
  void* workspace = managed(NULL, bytes);
  finish(assay_spread_prepare(&problem, points, workspace, bytes, NULL), assay_spread_message);
  finish(assay_spread(&problem, points, managed(strength, sizeof strength), grid, workspace, bytes,
                      NULL),
         assay_spread_message);

  for (int cell = 7; cell <= 9; ++cell) printf("%.3f\n", grid[2 * cell]);
  return 0;
}
