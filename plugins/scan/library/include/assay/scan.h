/* Running sums, minima or maxima on a CUDA device. Link with -lassay_scan.
 * <assay/call.h> has the rules for streams, arrays, workspaces and errors.
 *
 * On one device, the same call on the same input and alignment always gives the same bits.
 */
#ifndef ASSAY_SCAN_H
#define ASSAY_SCAN_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <assay/call.h>

#ifdef __cplusplus
extern "C" {
#endif

assay_call_status assay_scan_workspace_bytes(assay_number type, assay_operator op, int64_t n,
                                             size_t* bytes);

/* Sets result[i] to the reduction of values[0..i]. If `exclusive` is nonzero, values[i] is left
 * out, and result[0] is the operator's identity. `n` is from 0 to 2^38. `result` may be `values`.
 */
assay_call_status assay_scan(assay_number type, assay_operator op, int exclusive, int64_t n,
                             const void* values, void* result, void* workspace,
                             size_t workspace_bytes, struct CUstream_st* stream);

/* The same for `rows` rows, each scanned apart, which have `n` items in all.
 * offsets  NULL for rows of equal length. Otherwise rows + 1 device-side indices that rise from 0
 *          to `n`. Other offsets are safe, but give meaningless results. */
assay_call_status assay_scan_rows_workspace_bytes(assay_number type, assay_operator op,
                                                  int64_t rows, int64_t n, int ragged,
                                                  size_t* bytes);
assay_call_status assay_scan_rows(assay_number type, assay_operator op, int exclusive, int64_t rows,
                                  int64_t n, const void* values, const int64_t* offsets,
                                  void* result, void* workspace, size_t workspace_bytes,
                                  struct CUstream_st* stream);

/* A plan takes the arguments of assay_scan in two steps. */
typedef struct assay_scan_plan assay_scan_plan;
/* `in_place` is nonzero if `result` will be `values`. */
assay_call_status assay_scan_plan_create(assay_number type, assay_operator op, int exclusive,
                                         int64_t n, int in_place, size_t max_workspace_bytes,
                                         assay_scan_plan** plan);
assay_call_status assay_scan_plan_run(assay_scan_plan* plan, const void* values, void* result,
                                      struct CUstream_st* stream);
void assay_scan_plan_destroy(assay_scan_plan* plan);

const char* assay_scan_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
