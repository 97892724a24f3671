/* In-place transpose of a dense matrix on a CUDA device. Link with -lassay_transpose.
 *
 * A rows x cols matrix becomes its cols x rows transpose, in the same memory and the same layout.
 * Elements are moved as bits. Calls share no state, so any number of threads, streams and devices
 * may use them at once, each with a matrix and a workspace of its own.
 */
#ifndef ASSAY_TRANSPOSE_H
#define ASSAY_TRANSPOSE_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct CUstream_st; /* A pointer to this is a cudaStream_t, and a CUstream. */

typedef enum assay_transpose_status {
  ASSAY_TRANSPOSE_SUCCESS = 0,
  /* After these three, nothing was enqueued and the data is untouched. */
  ASSAY_TRANSPOSE_INVALID_ARGUMENT = 1,
  ASSAY_TRANSPOSE_WORKSPACE_TOO_SMALL = 2,
  ASSAY_TRANSPOSE_ALLOCATION_FAILED = 3,
  /* A CUDA call failed. If the device had begun the work, the data is undefined. */
  ASSAY_TRANSPOSE_DEVICE_ERROR = 4
} assay_transpose_status;

typedef enum assay_transpose_layout {
  ASSAY_TRANSPOSE_ROW_MAJOR = 0,   /* Element (i, j) is at i * cols + j, as in C. */
  ASSAY_TRANSPOSE_COLUMN_MAJOR = 1 /* Element (i, j) is at i + j * rows, as in Fortran. */
} assay_transpose_layout;

/* Sets *bytes to the workspace that assay_transpose needs: at most 5% of the matrix or 1 MiB,
 * whichever is larger, and 0 for a square or a vector. It needs no device and prints nothing. */
assay_transpose_status assay_transpose_workspace_bytes(assay_transpose_layout layout, int64_t rows,
                                                       int64_t cols, size_t element_bytes,
                                                       size_t* bytes);

/* Enqueues the transpose on `stream`, on the current device, and returns.
 *
 * rows, cols     Of the input. Either may be 0; their product is at most 2^40.
 * element_bytes  1, 2, 4, 8 or 16.
 * data           Memory that the device can reach, aligned to element_bytes.
 * workspace      The same, of any alignment and contents, and in use until the work has finished.
 *                Given one, the call allocates nothing, never synchronises and can be captured in
 *                a CUDA graph. Given NULL and 0 bytes, it ALLOCATES what it needs with
 *                cudaMallocAsync on `stream`, and frees it there.
 * stream         NULL is the legacy default stream.
 * verbosity      0 prints nothing, 1 prints errors, and 2 the chosen path too, all on stderr.
 *
 * CUDA itself loads a kernel on its first use, and may wait for the device to do so. To have that
 * happen at start-up, set CUDA_MODULE_LOADING=EAGER. */
assay_transpose_status assay_transpose(assay_transpose_layout layout, int64_t rows, int64_t cols,
                                       size_t element_bytes, void* data, void* workspace,
                                       size_t workspace_bytes, struct CUstream_st* stream,
                                       int verbosity);

/* Why this thread's last call of the two above failed, or "" if it did not. Valid until its next.
 */
const char* assay_transpose_message(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
