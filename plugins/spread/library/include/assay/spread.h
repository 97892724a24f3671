/* Spreads nonuniform points to a periodic grid on a CUDA device: the first step of a type 1 NUFFT.
 * Link with -lassay_spread. <assay/call.h> has the rules for streams, arrays, workspaces and
 * errors, but the workspace here is always the caller's, since it holds the sorted points.
 * With too small a workspace, or with NULL and 0 bytes, the points are not sorted.
 *
 * Along an axis of n cells, a point at x lies at n * frac(x / period + 1/2). Its weight in a cell d
 * cells away is a polynomial fit of exp(beta * (sqrt(1 - (2d / width)^2) - 1)), for |d| < width
 * / 2. The low bits of the grid can differ from call to call.
 */
#ifndef ASSAY_SPREAD_H
#define ASSAY_SPREAD_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <assay/call.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct assay_spread_problem {
  assay_number type; /* The points' type, F32 or F64; strengths and cells are pairs of it. */
  int dims;          /* 1, 2 or 3. */
  int64_t cells[3];  /* First axis fastest: from 2 * width to 2^30, or to 2^18 in F32. */
  int64_t points;    /* May be 0. */
  int64_t vectors;   /* Strength vectors: 1 to 2^16, with up to 2^40 strengths and 2^40 cells. */
  int width;         /* The kernel's width, from 2 to 16 cells. */
  double beta;       /* From 1 to 100. */
  double period;     /* From 1e-30 to 1e30: 2 pi for FINUFFT's points. */
} assay_spread_problem;

/* Sets the width and beta that FINUFFT 2.4 takes for a tolerance from 1e-15 to 0.1, on a grid that
 * is oversampled twofold. It needs no device. */
assay_call_status assay_spread_choose_kernel(double tolerance, assay_spread_problem* problem);

assay_call_status assay_spread_workspace_bytes(const assay_spread_problem* problem, size_t* bytes);

/* Sorts the points into the workspace. They have the shape (dims, points), and may lie in any
 * period. Where x / period or a strength is infinite or NaN, so are the cells near that point. */
assay_call_status assay_spread_prepare(const assay_spread_problem* problem, const void* points,
                                       void* workspace, size_t workspace_bytes,
                                       struct CUstream_st* stream);

/* Overwrites each vector's grid. Call it any number of times after assay_spread_prepare, with that
 * call's problem, points and workspace, all unchanged. If a workspace is needed and was not
 * prepared for this problem and this array of points, every cell is NaN.
 *
 * strengths  Shape (vectors, points).
 * grid       Shape (vectors, cells[dims - 1], ..., cells[0]). */
assay_call_status assay_spread(const assay_spread_problem* problem, const void* points,
                               const void* strengths, void* grid, void* workspace,
                               size_t workspace_bytes, struct CUstream_st* stream);

/* A plan takes the arguments above in three steps. */
typedef struct assay_spread_plan assay_spread_plan;
assay_call_status assay_spread_plan_create(const assay_spread_problem* problem,
                                           size_t max_workspace_bytes, assay_spread_plan** plan);
/* The points must stay as they are until the last run that uses them has finished. */
assay_call_status assay_spread_plan_set_points(assay_spread_plan* plan, const void* points,
                                               struct CUstream_st* stream);
assay_call_status assay_spread_plan_run(assay_spread_plan* plan, const void* strengths, void* grid,
                                        struct CUstream_st* stream);
void assay_spread_plan_destroy(assay_spread_plan* plan);

const char* assay_spread_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
