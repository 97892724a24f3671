/* Non-uniform Fourier transforms on a CUDA device, in FINUFFT's conventions. Link with
 * -lassay_nufft; it loads cuFFT when it first needs it. <assay/call.h> has the rules for plans,
 * streams, arrays and errors. With e(k, x) = exp(sign * i * (2 pi / period) * dot(k, x)):
 *
 *   kind 1   output[k] = the sum over the points j of input[j] * e(k, points[j])
 *   kind 2   output[j] = the sum over the modes k of input[k] * e(k, points[j])
 *   kind 3   output[k] = the sum over the points j of input[j] * e(frequencies[k], points[j])
 *
 * Along an axis of N modes, k runs from -floor(N / 2) to floor((N - 1) / 2). Besides the tolerance,
 * rounding causes a relative error of about N times the type's epsilon, and more for points that
 * are many periods from 0. The low bits of kinds 1 and 3 can differ from run to run.
 */
#ifndef ASSAY_NUFFT_H
#define ASSAY_NUFFT_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <assay/call.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct assay_nufft_problem {
  assay_number type; /* The coordinates' type, F32 or F64; inputs and outputs are pairs of it. */
  int kind;          /* 1, 2 or 3. */
  int dims;          /* 1, 2 or 3. */
  int64_t modes[3];  /* First axis fastest: from 1 to 2^28, or to 2^17 in F32. Kind 3 has none. */
  int64_t vectors;   /* The transforms that share the points: 1 to 2^16. */
  int sign;          /* 1 or -1. */
  int fft_order; /* 0 if the modes ascend; 1 if they start at 0, and the negative ones come last. */
  double
      tolerance; /* The relative error in the l2 norm: below 1, and from 1e-15, or 1e-7 in F32. */
  double period; /* From 1e-30 to 1e30: 2 pi for FINUFFT's points. */
} assay_nufft_problem;

typedef struct assay_nufft_plan assay_nufft_plan;

/* Checks the problem. The memory is taken when the points are set, since it depends on them. The
 * limit leaves out what cuFFT allocates. */
assay_call_status assay_nufft_plan_create(const assay_nufft_problem* problem,
                                          size_t max_workspace_bytes, assay_nufft_plan** plan);

/* Sorts the points. It waits for the stream, to refuse any coordinate that is not finite. It also
 * allocates, and may wait for the device, unless the counts are those of its last call and, for
 * kind 3, the ranges are too. If it fails, the plan has no points.
 *
 * points       Shape (dims, point_count). They must stay as they are until the last run that uses
 *              them has finished.
 * frequencies  Shape (dims, frequency_count) for kind 3, and ignored for the others. */
assay_call_status assay_nufft_plan_set_points(assay_nufft_plan* plan, int64_t point_count,
                                              const void* points, int64_t frequency_count,
                                              const void* frequencies, struct CUstream_st* stream);

/* Modes have the shape (vectors, modes[dims - 1], ..., modes[0]), and other data (vectors, count).
 */
assay_call_status assay_nufft_plan_run(assay_nufft_plan* plan, const void* input, void* output,
                                       struct CUstream_st* stream);

void assay_nufft_plan_destroy(assay_nufft_plan* plan);

const char* assay_nufft_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
