/* What the tuned kernels' C headers share. Unless a header says otherwise, for every call:
 *
 * Order      It enqueues its work on `stream`, on the current device, and returns. A NULL stream
 *            is the legacy default stream. Calls share no state, so any number of threads, streams
 *            and devices may use them at once, each with outputs and a workspace of its own.
 * Arrays     Dense, in memory that the device can reach, and aligned to one element. An output
 *            overlaps no other array. An empty array may be NULL.
 *            Whatever the arrays hold, the work ends and touches no other memory.
 * Workspace  Such memory too, of any alignment and contents, and in use until the work has
 *            finished. Given one, the call allocates no device memory, never synchronises and can
 *            be captured in a CUDA graph. Given NULL and 0 bytes, it ALLOCATES what it needs with
 *            cudaMallocAsync on `stream`, and frees it there. The size can depend on the device.
 *            The size that a library states is what its fastest kernel wants. Given less, a call
 *            takes a kernel that fits, which may be slower and may round in another way. If none
 *            fits, the message gives the least size.
 * Plans      A plan chooses its kernel and allocates its workspace once, so that running it costs
 *            the host less than a plain call. It takes at most `max_workspace_bytes`, which may be
 *            SIZE_MAX. Creating or destroying one may wait for the device. Running one neither
 *            allocates nor waits, and can be captured. A plan belongs to the device that was
 *            current at its creation. Use it from one thread at a time, do not let two of its runs
 *            overlap on the device, and destroy it only when they have finished. A create that
 *            fails sets *plan to NULL, and destroying NULL does nothing.
 * Messages   assay_<operation>_message() says why this thread's last call of that library failed,
 *            or is "" if it did not. It is valid until the thread's next call.
 *
 * Like CUB's scan, the scan, reduce and transpose kernels have blocks wait for blocks of lower
 * index. They rely on blocks starting in order, which NVIDIA's GPUs do and CUDA does not promise.
 *
 * CUDA itself loads a kernel on its first use, and may wait for the device to do so. To have that
 * happen at start-up, set CUDA_MODULE_LOADING=EAGER.
 */
#ifndef ASSAY_CALL_H
#define ASSAY_CALL_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct CUstream_st; /* A pointer to this is a cudaStream_t, and a CUstream. */

typedef enum assay_call_status {
  ASSAY_CALL_SUCCESS = 0,
  /* After these three, nothing was enqueued and the arrays are untouched. */
  ASSAY_CALL_INVALID_ARGUMENT = 1,
  ASSAY_CALL_WORKSPACE_TOO_SMALL = 2,
  ASSAY_CALL_ALLOCATION_FAILED = 3,
  /* A CUDA call failed. If the device had begun the work, the outputs are undefined. */
  ASSAY_CALL_DEVICE_ERROR = 4
} assay_call_status;

typedef enum assay_number {
  ASSAY_NUMBER_F32 = 0,
  ASSAY_NUMBER_F64 = 1,
  ASSAY_NUMBER_I32 = 2,
  ASSAY_NUMBER_I64 = 3,
  ASSAY_NUMBER_DOUBLE_DOUBLE = 4 /* For reduce: two F64, the larger first, aligned to 16 bytes. */
} assay_number;

/* Integer sums wrap round. In a minimum or a maximum, a NaN wins. */
typedef enum assay_operator {
  ASSAY_OPERATOR_SUM = 0,
  ASSAY_OPERATOR_MIN = 1,
  ASSAY_OPERATOR_MAX = 2,
  /* These are for reduce, and not for integers. */
  ASSAY_OPERATOR_SUM_DOUBLE_DOUBLE = 3, /* Adds F32 or F64 in twice the precision or more. */
  ASSAY_OPERATOR_SUM_EXACT = 4          /* The correctly rounded sum, the same in any order. */
} assay_operator;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
