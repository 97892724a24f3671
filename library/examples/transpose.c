/* Transposes a 2 x 3 matrix on the GPU and prints it. */
#include <assay/transpose.h>

#include <cuda_runtime_api.h>
#include <stdio.h>

int main(void) {
  enum { rows = 2, cols = 3 };
  float matrix[rows * cols] = {1, 2, 3, 4, 5, 6};
  size_t workspace_bytes = 0;
  void* data = NULL;
  void* workspace = NULL;

  assay_transpose_workspace_bytes(ASSAY_TRANSPOSE_ROW_MAJOR, rows, cols, sizeof(float),
                                  &workspace_bytes);
  if (cudaMalloc(&data, sizeof matrix) != cudaSuccess ||
      cudaMalloc(&workspace, workspace_bytes) != cudaSuccess ||
      cudaMemcpy(data, matrix, sizeof matrix, cudaMemcpyHostToDevice) != cudaSuccess) {
    fprintf(stderr, "cannot use a GPU: %s\n", cudaGetErrorString(cudaGetLastError()));
    return 1;
  }

  if (assay_transpose(ASSAY_TRANSPOSE_ROW_MAJOR, rows, cols, sizeof(float), data, workspace,
                      workspace_bytes, NULL, 0) != ASSAY_TRANSPOSE_SUCCESS) {
    fprintf(stderr, "%s\n", assay_transpose_message());
    return 1;
  }

  if (cudaMemcpy(matrix, data, sizeof matrix, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (int i = 0; i < rows * cols; ++i) printf("%g%c", matrix[i], (i + 1) % rows == 0 ? '\n' : ' ');
  cudaFree(workspace);
  cudaFree(data);
  return 0;
}
