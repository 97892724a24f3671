/* Running sums, minima or maxima on a CUDA device. Link with -lassay_scan.
 * <assay/call.h> has the rules for streams, arrays, workspaces and errors.
 *
 * The low bits of a floating-point sum can differ from call to call.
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

const char* assay_scan_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
