/* In-place transpose of a dense matrix on a CUDA device. Link with -lassay_transpose.
 * <assay/call.h> has the rules for streams, arrays, workspaces and errors.
 *
 * A rows x cols matrix becomes its cols x rows transpose, in the same memory and the same layout.
 * Elements are moved as bits.
 */
#ifndef ASSAY_TRANSPOSE_H
#define ASSAY_TRANSPOSE_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <assay/call.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum assay_transpose_layout {
  ASSAY_TRANSPOSE_ROW_MAJOR = 0,   /* Element (i, j) is at i * cols + j, as in C. */
  ASSAY_TRANSPOSE_COLUMN_MAJOR = 1 /* Element (i, j) is at i + j * rows, as in Fortran. */
} assay_transpose_layout;

/* Sets *bytes to the workspace that assay_transpose wants: at most 5% of the matrix or 1 MiB,
 * whichever is larger, and 0 for a square or a vector. It needs no device and prints nothing.
 * The transpose also works, more slowly, with room for the longer of a row and a column: exactly
 * that if the workspace is aligned to 256 bytes, and 255 bytes more if it is not. */
assay_call_status assay_transpose_workspace_bytes(assay_transpose_layout layout, int64_t rows,
                                                  int64_t cols, size_t element_bytes,
                                                  size_t* bytes);

/* rows, cols     The input's shape. Either may be 0; their product is at most 2^40.
 * element_bytes  1, 2, 4, 8 or 16.
 * verbosity      0 prints nothing, 1 prints errors, and 2 the chosen path too, all on stderr. */
assay_call_status assay_transpose(assay_transpose_layout layout, int64_t rows, int64_t cols,
                                  size_t element_bytes, void* data, void* workspace,
                                  size_t workspace_bytes, struct CUstream_st* stream,
                                  int verbosity);

/* A plan takes the arguments above in two steps. */
typedef struct assay_transpose_plan assay_transpose_plan;
assay_call_status assay_transpose_plan_create(assay_transpose_layout layout, int64_t rows,
                                              int64_t cols, size_t element_bytes,
                                              size_t max_workspace_bytes,
                                              assay_transpose_plan** plan);
/* A plan for `batch` matrices of one shape, each directly after the last. */
assay_call_status assay_transpose_batch_plan_create(assay_transpose_layout layout, int64_t rows,
                                                    int64_t cols, int64_t batch,
                                                    size_t element_bytes,
                                                    size_t max_workspace_bytes,
                                                    assay_transpose_plan** plan);
assay_call_status assay_transpose_plan_run(assay_transpose_plan* plan, void* data,
                                           struct CUstream_st* stream);
void assay_transpose_plan_destroy(assay_transpose_plan* plan);

const char* assay_transpose_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
