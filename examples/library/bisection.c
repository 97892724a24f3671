/* Finds the eigenvalues of the 3 x 3 second-difference matrix: 2 - sqrt(2), 2, 2 + sqrt(2). */
#include <assay/bisection.h>

#include "managed.h"

int main(void) {
  const double diagonal[] = {2, 2, 2};
  const double offdiagonal[] = {-1, -1};
  const assay_bisection_problem problem = {.type = ASSAY_NUMBER_F64, .n = 3, .batch = 1};
  double* values = managed(NULL, sizeof diagonal);
  int64_t* found = managed(NULL, sizeof(int64_t));

  finish(assay_bisection(&problem, managed(diagonal, sizeof diagonal),
                         managed(offdiagonal, sizeof offdiagonal), values, found, NULL, 0, NULL),
         assay_bisection_message);

  for (int64_t i = 0; i < *found; ++i) printf("%.6f\n", values[i]);
  return 0;
}
