/* The examples use managed memory, which both the host and the GPU can access, to stay short. */
#ifndef MANAGED_H
#define MANAGED_H

#include <assay/call.h>

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Allocates memory that is never freed, and copies `from` into it unless `from` is NULL. */
static void* managed(const void* from, size_t bytes) {
  void* memory = NULL;
  if (bytes == 0) return NULL;
  const cudaError_t error = cudaMallocManaged(&memory, bytes, cudaMemAttachGlobal);
  if (error != cudaSuccess) {
    fprintf(stderr, "cannot use a GPU: %s\n", cudaGetErrorString(error));
    exit(1);
  }
  return from != NULL ? memcpy(memory, from, bytes) : memory;
}

/* Waits for a call's work, and ends the program if it failed. */
static void finish(assay_call_status status, const char* (*message)(void)) {
  const cudaError_t error = cudaDeviceSynchronize();
  if (status == ASSAY_CALL_SUCCESS && error == cudaSuccess) return;
  fprintf(stderr, "%s\n", status != ASSAY_CALL_SUCCESS ? message() : cudaGetErrorString(error));
  exit(1);
}

#endif
