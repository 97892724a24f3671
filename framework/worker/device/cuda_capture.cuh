// Checks a variant under stream capture, where CUDA rejects calls that synchronise or allocate.
#pragma once

#include "worker/device/device.hpp"

#include <assay/cuda/launch.cuh>

#include <vector>

namespace assay {

/// Captures the work without running it, and returns the rule that it breaks, if any.
inline std::optional<std::string> find_capture_violation(cudaStream_t stream,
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
  if (status != ASSAY_OK) return concat("fails when its work is captured, not run: ", message.text);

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
