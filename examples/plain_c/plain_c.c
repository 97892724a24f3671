/* A variant of reduce in C. <assay/reduce/contract.hpp> gives the order of buffers and scalars. */
#include <assay/abi.h>
#include <assay/build_info.h>

#include <stdio.h>
#include <string.h>

enum { op, rows, n, components };

static assay_status supports(const assay_call* call, assay_message* message) {
  const assay_buffer* const* buffers = call->problem->buffers;
  const assay_scalar* const* scalars = call->problem->scalars;
  if (buffers[0]->type == ASSAY_F32 && strcmp(buffers[1]->name, "offsets") != 0 &&
      strcmp(scalars[op]->text, "sum") == 0 && scalars[components]->integer == 1) {
    return ASSAY_OK;
  }
  snprintf(message->text, sizeof message->text, "needs sums of f32 numbers, in rows of one length");
  return ASSAY_UNSUPPORTED;
}

static assay_status run(void* plan, const assay_call* call, assay_message* message) {
  const float* values = call->problem->buffers[0]->data;
  float* result = call->problem->buffers[1]->data;
  const assay_scalar* const* scalars = call->problem->scalars;
  for (int64_t row = 0; row < scalars[rows]->integer; ++row) {
    double sum = 0;
    for (int64_t i = 0; i < scalars[n]->integer; ++i) sum += *values++;
    result[row] = (float)sum;
  }
  (void)plan;
  (void)message;
  return ASSAY_OK;
}

static const assay_variant variant = {.size = sizeof variant,
                                      .device = ASSAY_DEVICE_CPU,
                                      .operation = "reduce",
                                      .name = "plain_c",
                                      .idea = "adds floats in a double",
                                      .properties = ASSAY_DETERMINISTIC,
                                      .supports = supports,
                                      .run = run};
static const assay_plugin plugin = {sizeof plugin, ASSAY_ABI_VERSION, &variant, NULL,
                                    ASSAY_BUILD_INFO};

const assay_plugin* assay_plugin_entry(void) { return &plugin; }
