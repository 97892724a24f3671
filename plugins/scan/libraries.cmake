assay_add_library(scan SOURCES scan/library/scan.cpp VARIANT lookback CPU_VARIANT cpu_blocked)

if(TARGET scan.cub)  # GCC gives a false alarm inside CUB's dispatch.
  target_compile_options(scan.cub PRIVATE -Xcompiler=-Wno-maybe-uninitialized)
endif()
