// Device memory and error handling for these examples.
#pragma once

#include <assay/cuda/launch.cuh>

#include <cstdio>
#include <memory>
#include <vector>

template <class T>
std::shared_ptr<T> on_device(const std::vector<T>& values) {
  T* data = nullptr;
  assay::cuda::check(cudaMalloc(&data, values.size() * sizeof(T)));
  std::shared_ptr<T> owner(data, cudaFree);
  assay::cuda::check(cudaMemcpy(data, values.data(), values.size() * sizeof(T), cudaMemcpyDefault));
  return owner;
}

template <class Work>
int guarded(Work work) {
  try {
    int devices = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&devices); status != cudaSuccess)
      assay::invalid("cannot use a GPU: ", cudaGetErrorString(status));
    work();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
