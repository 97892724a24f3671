// Checks the arguments of <assay/transpose.h>, and hands them to the tuned transpose.
#include <assay/transpose.h>

#include "transpose/common/tuned.cuh"

#include <cstdio>
#include <memory>

namespace {

using assay::cuda::check;

constexpr std::int64_t most_elements = std::int64_t{1} << 40;
constexpr std::size_t workspace_alignment = 256;

thread_local char last_message[256];

struct Refusal {
  assay_transpose_status status;
  std::string message;
};

template <class... Parts>
[[noreturn]] void invalid(const Parts&... parts) {
  throw Refusal{ASSAY_TRANSPOSE_INVALID_ARGUMENT, assay::concat(parts...)};
}

template <class Body>
assay_transpose_status guarded(int verbosity, Body body) noexcept {
  const auto fail = [&](assay_transpose_status status, const char* message) {
    std::snprintf(last_message, sizeof last_message, "%s", message);
    if (verbosity >= 1) std::fprintf(stderr, "assay_transpose: %s\n", message);
    return status;
  };
  try {
    last_message[0] = 0;
    body();
    return ASSAY_TRANSPOSE_SUCCESS;
  } catch (const Refusal& refusal) {
    return fail(refusal.status, refusal.message.c_str());
  } catch (const std::bad_alloc&) {
    return fail(ASSAY_TRANSPOSE_ALLOCATION_FAILED, "the host ran out of memory");
  } catch (const std::exception& error) {
    return fail(ASSAY_TRANSPOSE_DEVICE_ERROR, error.what());
  }
}

transpose::Tuned plan_for(int layout, std::int64_t rows, std::int64_t cols,
                          std::size_t element_bytes) {
  if (layout != ASSAY_TRANSPOSE_ROW_MAJOR && layout != ASSAY_TRANSPOSE_COLUMN_MAJOR) {
    invalid("layout is ", layout,
            ", needs ASSAY_TRANSPOSE_ROW_MAJOR or ASSAY_TRANSPOSE_COLUMN_MAJOR");
  }
  if (rows < 0 || cols < 0)
    invalid("the matrix is ", rows, " x ", cols, ", needs no negative side");
  if (rows > 0 && cols > most_elements / rows) {
    invalid("the matrix is ", rows, " x ", cols, ", needs at most 2^40 elements");
  }
  if (element_bytes == 0 || 16 % element_bytes != 0) {
    invalid("element_bytes is ", element_bytes, ", needs 1, 2, 4, 8 or 16");
  }
  if (layout == ASSAY_TRANSPOSE_COLUMN_MAJOR) std::swap(rows, cols);
  return {rows, cols, static_cast<std::int64_t>(element_bytes)};
}

/// With room to align it.
std::size_t needed_bytes(const transpose::Tuned& plan) {
  return plan.workspace_bytes() == 0 ? 0 : plan.workspace_bytes() + workspace_alignment - 1;
}

std::uintptr_t address(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

/// A kernel's fault would spoil the caller's whole context, so the commonest cause is refused.
void require_reachable(const char* name, const void* pointer) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, pointer));
  const bool pageable = attributes.type == cudaMemoryTypeUnregistered;
  if (pageable ? assay::cuda::attribute(cudaDevAttrPageableMemoryAccess) == 0
               : attributes.devicePointer == nullptr) {
    invalid(name, " is not memory that the current device can reach");
  }
}

void require_usable(void* data, std::size_t data_bytes, std::size_t element_bytes, void* workspace,
                    std::size_t workspace_bytes, std::size_t needed) {
  if (workspace == nullptr && workspace_bytes != 0) {
    invalid("workspace is NULL with ", workspace_bytes,
            " bytes; give 0 bytes to have one allocated");
  }
  if (data_bytes == 0) return;
  if (data == nullptr) invalid("data is NULL");
  if (address(data) % element_bytes != 0)
    invalid("data is not aligned to ", element_bytes, " bytes");
  const bool uses_workspace = workspace != nullptr && needed > 0;
  if (uses_workspace && workspace_bytes < needed) {
    throw Refusal{ASSAY_TRANSPOSE_WORKSPACE_TOO_SMALL,
                  assay::concat("the workspace has ", workspace_bytes, " bytes, needs ", needed)};
  }
  if (uses_workspace && address(workspace) < address(data) + data_bytes &&
      address(data) < address(workspace) + needed) {
    invalid("the workspace overlaps the data");
  }
  require_reachable("data", data);
  if (uses_workspace) require_reachable("workspace", workspace);
}

struct FreeOnStream {
  void operator()(void* memory) const { cudaFreeAsync(memory, stream); }
  cudaStream_t stream;
};

std::unique_ptr<void, FreeOnStream> allocate(std::size_t bytes, cudaStream_t stream) {
  void* memory = nullptr;
  const cudaError_t status = bytes == 0 ? cudaSuccess : cudaMallocAsync(&memory, bytes, stream);
  if (status == cudaErrorMemoryAllocation || status == cudaErrorNotSupported) {
    cudaGetLastError();
    throw Refusal{ASSAY_TRANSPOSE_ALLOCATION_FAILED,
                  assay::concat("cannot allocate a workspace of ", bytes,
                                " bytes: ", cudaGetErrorString(status))};
  }
  check(status);
  return {memory, {stream}};
}

}  // namespace

assay_transpose_status assay_transpose_workspace_bytes(assay_transpose_layout layout, int64_t rows,
                                                       int64_t cols, size_t element_bytes,
                                                       size_t* bytes) {
  return guarded(0, [&] {
    if (bytes == nullptr) invalid("bytes is NULL");
    *bytes = needed_bytes(plan_for(layout, rows, cols, element_bytes));
  });
}

assay_transpose_status assay_transpose(assay_transpose_layout layout, int64_t rows, int64_t cols,
                                       size_t element_bytes, void* data, void* workspace,
                                       size_t workspace_bytes, cudaStream_t stream, int verbosity) {
  return guarded(verbosity, [&] {
    const transpose::Tuned plan = plan_for(layout, rows, cols, element_bytes);
    const std::size_t needed = needed_bytes(plan);
    require_usable(data, rows * cols * element_bytes, element_bytes, workspace, workspace_bytes,
                   needed);
    if (verbosity >= 2) {
      std::fputs(assay::concat("assay_transpose: ", rows, " x ", cols, " of ", element_bytes,
                               " bytes: ", plan.path(), ", with ", needed, " bytes of workspace\n")
                     .c_str(),
                 stderr);
    }

    const auto own = allocate(workspace == nullptr ? needed : 0, stream);
    const std::uintptr_t first = address(own ? own.get() : workspace);
    auto* const aligned = reinterpret_cast<std::byte*>(assay::ceil_div(first, workspace_alignment) *
                                                       workspace_alignment);
    assay::visit_bits(element_bytes, [&]<class T>(T /*zero*/) {
      plan.run(static_cast<T*>(data), aligned, assay::cuda::Stream(stream));
    });
  });
}

const char* assay_transpose_message(void) { return last_message; }
