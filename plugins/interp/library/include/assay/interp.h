/* Reads a periodic grid at nonuniform points on a CUDA device: the last step of a type 2 NUFFT, and
 * the adjoint of spreading. Link with -lassay_interp. The problem, the kernel and the rules for the
 * workspace are those of <assay/spread.h>. The same call always gives the same bits.
 */
#ifndef ASSAY_INTERP_H
#define ASSAY_INTERP_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <assay/spread.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef assay_spread_problem assay_interp_problem;

/* Sets the width and beta as assay_spread_choose_kernel does. */
assay_call_status assay_interp_choose_kernel(double tolerance, assay_interp_problem* problem);

assay_call_status assay_interp_workspace_bytes(const assay_interp_problem* problem, size_t* bytes);

/* Sorts the points into the workspace. They have the shape (dims, points), and may lie in any
 * period. Where x / period is infinite or NaN, that point's result is NaN. */
assay_call_status assay_interp_prepare(const assay_interp_problem* problem, const void* points,
                                       void* workspace, size_t workspace_bytes,
                                       struct CUstream_st* stream);

/* Call it any number of times after assay_interp_prepare, with that call's problem, points and
 * workspace, all unchanged. If a workspace is needed and was not prepared for this problem and this
 * array of points, every result is NaN. A cell that is not finite can spoil the result of any point
 * within 32 cells of it.
 *
 * grid     Shape (vectors, cells[dims - 1], ..., cells[0]).
 * results  Shape (vectors, points). */
assay_call_status assay_interp(const assay_interp_problem* problem, const void* points,
                               const void* grid, void* results, void* workspace,
                               size_t workspace_bytes, struct CUstream_st* stream);

/* A plan takes the arguments above in three steps. */
typedef struct assay_interp_plan assay_interp_plan;
assay_call_status assay_interp_plan_create(const assay_interp_problem* problem,
                                           size_t max_workspace_bytes, assay_interp_plan** plan);
/* The points must stay as they are until the last run that uses them has finished. */
assay_call_status assay_interp_plan_set_points(assay_interp_plan* plan, const void* points,
                                               struct CUstream_st* stream);
assay_call_status assay_interp_plan_run(assay_interp_plan* plan, const void* grid, void* results,
                                        struct CUstream_st* stream);
void assay_interp_plan_destroy(assay_interp_plan* plan);

const char* assay_interp_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
