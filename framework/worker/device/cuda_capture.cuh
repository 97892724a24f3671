// Stream capture as a test: the runtime refuses there whatever waits for the device or allocates.
#pragma once

#include "worker/device/device.hpp"

#include <assay/cuda/launch.cuh>

#include <vector>

namespace assay {

/// The work is recorded and never run.
inline std::optional<std::string> misconduct_in_capture(cudaStream_t stream,
                                                        const Device::Work& enqueue) {
  cuda::check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  assay_message message{};
  const assay_status status = detail::guarded(&message, enqueue);
  cudaGraph_t recorded = nullptr;
  const cudaError_t ending = cudaStreamEndCapture(stream, &recorded);
  cudaGetLastError();
  if (ending != cudaSuccess) {
    return concat("waits, allocates or leaves work on another stream, and does not declare it (",
                  status != ASSAY_OK ? message.text : cudaGetErrorString(ending), ")");
  }
  const std::unique_ptr<CUgraph_st, cudaError_t (*)(cudaGraph_t)> graph(recorded, cudaGraphDestroy);
  if (status != ASSAY_OK) return concat("fails when its work is not run at once: ", message.text);

  std::size_t count = 0;
  cuda::check(cudaGraphGetNodes(recorded, nullptr, &count));
  std::vector<cudaGraphNode_t> nodes(count);
  if (count > 0) cuda::check(cudaGraphGetNodes(recorded, nodes.data(), &count));
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type{};
    cuda::check(cudaGraphNodeGetType(node, &type));
    if (type == cudaGraphNodeTypeMemAlloc)
      return "allocates in stream order, and does not declare it";
  }
  return std::nullopt;
}

}  // namespace assay
