// Checks the arguments of <assay/transpose.h>, and hands them to the tuned transpose.
#include <assay/transpose.h>

#include "linkable/call.hpp"
#include "linkable/memory.hpp"
#include "transpose/common/tuned.cuh"

#include <cstdio>

namespace {

using namespace assay::library;

constexpr std::int64_t max_elements = std::int64_t{1} << 40;

transpose::Tuned plan_for(int layout, std::int64_t rows, std::int64_t cols,
                          std::size_t element_bytes) {
  if (layout != ASSAY_TRANSPOSE_ROW_MAJOR && layout != ASSAY_TRANSPOSE_COLUMN_MAJOR) {
    refuse("layout is ", layout,
           ", needs ASSAY_TRANSPOSE_ROW_MAJOR or ASSAY_TRANSPOSE_COLUMN_MAJOR");
  }
  if (rows < 0 || cols < 0) refuse("the matrix is ", rows, " x ", cols, ", needs no negative side");
  if (rows > 0 && cols > max_elements / rows) {
    refuse("the matrix is ", rows, " x ", cols, ", needs at most 2^40 elements");
  }
  if (element_bytes == 0 || 16 % element_bytes != 0) {
    refuse("element_bytes is ", element_bytes, ", needs 1, 2, 4, 8 or 16");
  }
  if (layout == ASSAY_TRANSPOSE_COLUMN_MAJOR) std::swap(rows, cols);
  return {rows, cols, static_cast<std::int64_t>(element_bytes)};
}

void say(const char* text) { std::fprintf(stderr, "assay_transpose: %s\n", text); }

}  // namespace

assay_call_status assay_transpose_workspace_bytes(assay_transpose_layout layout, int64_t rows,
                                                  int64_t cols, size_t element_bytes,
                                                  size_t* bytes) {
  return guarded([&] {
    size_t& answer = required("bytes", bytes);
    answer = with_room_to_align(plan_for(layout, rows, cols, element_bytes).workspace_bytes());
  });
}

assay_call_status assay_transpose(assay_transpose_layout layout, int64_t rows, int64_t cols,
                                  size_t element_bytes, void* data, void* workspace,
                                  size_t workspace_bytes, cudaStream_t stream, int verbosity) {
  const assay_call_status status = guarded([&] {
    const transpose::Tuned plan = plan_for(layout, rows, cols, element_bytes);
    const Scratch scratch({{"data", data, rows * cols * element_bytes, element_bytes, true}},
                          {workspace, workspace_bytes, stream}, plan.workspace_bytes());
    if (verbosity >= 2) {
      say(assay::concat(rows, " x ", cols, " of ", element_bytes, " bytes: ", plan.path(),
                        ", with ", with_room_to_align(plan.workspace_bytes()),
                        " bytes of workspace")
              .c_str());
    }
    assay::visit_bits(element_bytes, [&]<class T>(T /*zero*/) {
      plan.run(static_cast<T*>(data), scratch.get(), assay::cuda::Stream(stream));
    });
  });
  if (status != ASSAY_CALL_SUCCESS && verbosity >= 1) say(last_message());
  return status;
}

const char* assay_transpose_message(void) { return last_message(); }
