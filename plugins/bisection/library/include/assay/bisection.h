/* Eigenvalues of real symmetric tridiagonal matrices on a CUDA device. Link with -lassay_bisection.
 * <assay/call.h> has the rules for streams, arrays, workspaces and errors.
 *
 * A value is within tolerance + 8 epsilon norm1 of the eigenvalue of its rank, where norm1 is the
 * matrix's largest absolute row sum. A positive tolerance below epsilon norm1 is honoured as
 * LAPACK's stebz does, and takes several times as long: small eigenvalues are then as accurate as
 * the entries determine them. The same input always gives the same bits.
 */
#ifndef ASSAY_BISECTION_H
#define ASSAY_BISECTION_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <assay/call.h>

#ifdef __cplusplus
extern "C" {
#endif

/* With type, n and batch set and the rest 0, it asks for every eigenvalue at full accuracy. */
typedef struct assay_bisection_problem {
  assay_number type; /* F32 or F64. */
  int by_value;  /* Nonzero for the eigenvalues in (above, up_to]; first and count are then 0. */
  int64_t n;     /* The order, from 1 to 1e6. */
  int64_t batch; /* At least 1; n * batch is at most 2^28. */
  int64_t first; /* The lowest wanted rank, from 0. */
  int64_t count; /* The number of wanted ranks; 0 for all from `first` on. */
  double above;  /* Both `above` and `up_to` may be infinite. */
  double up_to;
  double tolerance; /* The absolute error tolerance. */
} assay_bisection_problem;

assay_call_status assay_bisection_workspace_bytes(const assay_bisection_problem* problem,
                                                  size_t* bytes);

/* diagonal     Shape (batch, n).
 * offdiagonal  Shape (batch, n - 1).
 * values       Shape (batch, count), or (batch, n - first) if count is 0. Each row ascends, and is
 *              NaN after the values that were found.
 * found        Shape (batch), on the device: how many values each row has. That is 0 for a matrix
 *              with an entry that is infinite or NaN. */
assay_call_status assay_bisection(const assay_bisection_problem* problem, const void* diagonal,
                                  const void* offdiagonal, void* values, int64_t* found,
                                  void* workspace, size_t workspace_bytes,
                                  struct CUstream_st* stream);

/* A plan takes the arguments above in two steps. */
typedef struct assay_bisection_plan assay_bisection_plan;
assay_call_status assay_bisection_plan_create(const assay_bisection_problem* problem,
                                              size_t max_workspace_bytes,
                                              assay_bisection_plan** plan);
assay_call_status assay_bisection_plan_run(assay_bisection_plan* plan, const void* diagonal,
                                           const void* offdiagonal, void* values, int64_t* found,
                                           struct CUstream_st* stream);
void assay_bisection_plan_destroy(assay_bisection_plan* plan);

const char* assay_bisection_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
