/* ASSAY_BUILD_INFO gives the last three fields of assay_plugin. The C++ kit uses it for you. */
#ifndef ASSAY_BUILD_INFO_H
#define ASSAY_BUILD_INFO_H

/* assay_add_variant() writes this header. Without it, the flags are not recorded. */
#if __has_include(<assay_plugin_flags.h>)
#include <assay_plugin_flags.h>
#else
#define ASSAY_PLUGIN_FLAGS ""
#endif

#define ASSAY_QUOTE_(...) #__VA_ARGS__
#define ASSAY_QUOTE(...) ASSAY_QUOTE_(__VA_ARGS__)

#if defined(__GNUC__) && !defined(__clang__)
#define ASSAY_HOST_COMPILER "GCC " __VERSION__
#else
#define ASSAY_HOST_COMPILER __VERSION__
#endif

#ifdef __NVCC__
#define ASSAY_BUILD_INFO                                                                           \
  "nvcc " ASSAY_QUOTE(__CUDACC_VER_MAJOR__) "." ASSAY_QUOTE(__CUDACC_VER_MINOR__) "." ASSAY_QUOTE( \
      __CUDACC_VER_BUILD__) " with " ASSAY_HOST_COMPILER,                                          \
      ASSAY_PLUGIN_FLAGS, ASSAY_QUOTE(__CUDA_ARCH_LIST__)
#else
#define ASSAY_BUILD_INFO ASSAY_HOST_COMPILER, ASSAY_PLUGIN_FLAGS, ""
#endif

#endif
