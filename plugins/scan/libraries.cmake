# These are all deterministic, as <assay/scan.h> promises.
assay_add_auto(scan gpu TUNES deterministic reduce_then_scan scan_then_propagate segmented
  FALLBACKS deterministic segmented)
assay_add_auto(scan cpu TUNES cpu_blocked cpu_serial FALLBACKS cpu_blocked cpu_serial)
assay_add_library(scan scan/library/scan.cpp)

if(TARGET scan.cub)  # GCC gives a false alarm inside CUB's dispatch.
  target_compile_options(scan.cub PRIVATE -Xcompiler=-Wno-maybe-uninitialized)
endif()
