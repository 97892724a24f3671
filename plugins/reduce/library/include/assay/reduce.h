/* The sum, minimum or maximum of each row, on a CUDA device. Link with -lassay_reduce.
 * <assay/call.h> has the rules for streams, arrays, workspaces and errors.
 *
 * On one device, the same input and alignment always give the same bits. An empty row gives the
 * operator's identity. An exact sum of ragged rows takes fewer than 2^29 elements.
 */
#ifndef ASSAY_REDUCE_H
#define ASSAY_REDUCE_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <assay/call.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `ragged` is nonzero if assay_reduce will be given offsets. */
assay_call_status assay_reduce_workspace_bytes(assay_number type, assay_operator op, int64_t rows,
                                               int64_t elements, int components, int ragged,
                                               size_t* bytes);

/* elements    The total over all rows. It and `rows` are from 0 to 2^38.
 * components  Numbers per element, from 1 to 4, reduced separately: 2 sums complex numbers.
 * values      Shape (elements, components).
 * offsets     NULL for rows of equal length. Otherwise rows + 1 device-side indices that rise from
 *             0 to `elements`. Other offsets are safe, but give meaningless results.
 * result      Shape (rows, components). */
assay_call_status assay_reduce(assay_number type, assay_operator op, int64_t rows, int64_t elements,
                               int components, const void* values, const int64_t* offsets,
                               void* result, void* workspace, size_t workspace_bytes,
                               struct CUstream_st* stream);

/* A plan takes the arguments above in two steps. */
typedef struct assay_reduce_plan assay_reduce_plan;
assay_call_status assay_reduce_plan_create(assay_number type, assay_operator op, int64_t rows,
                                           int64_t elements, int components, int ragged,
                                           size_t max_workspace_bytes, assay_reduce_plan** plan);
assay_call_status assay_reduce_plan_run(assay_reduce_plan* plan, const void* values,
                                        const int64_t* offsets, void* result,
                                        struct CUstream_st* stream);
void assay_reduce_plan_destroy(assay_reduce_plan* plan);

const char* assay_reduce_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
