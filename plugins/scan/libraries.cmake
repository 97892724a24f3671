# These are all deterministic, as <assay/scan.h> promises.
assay_add_auto(scan gpu TUNES deterministic reduce_then_scan scan_then_propagate segmented
  FALLBACKS deterministic segmented)
assay_add_auto(scan cpu TUNES cpu_blocked cpu_serial FALLBACKS cpu_blocked cpu_serial)
assay_add_library(scan scan/library/scan.cpp)

# The toolkit's CUB is too old for two of the peers.
if(ASSAY_PEER_CCCL AND TARGET scan.cub)
  assay_add_own_variant(scan scan/peers/cub_deterministic.cu)
  assay_add_own_variant(scan scan/peers/cub_segmented.cu)
  foreach(peer cub cub_deterministic cub_segmented)
    target_include_directories(scan.${peer} PRIVATE "${ASSAY_PEER_CCCL}")
  endforeach()
endif()
# GCC gives a false alarm inside CUB's dispatch, and CUB 3.5 deprecates the only output iterator that
# older ones have.
if(TARGET scan.cub)
  target_compile_options(scan.cub PRIVATE -Xcompiler=-Wno-maybe-uninitialized -Wno-deprecated-declarations)
endif()
