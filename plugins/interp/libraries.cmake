# What these variants need beyond the kit.
foreach(variant global_sorted line_sweep shared_tile tensor_sweep)
  assay_link_variant(interp.${variant} spread.shared_code)
endforeach()

# These three are safe with a workspace that holds anything, as <assay/interp.h> promises. The
# cases that a rule is tuned on are too small to show how slow unsorted points are on a large grid.
set(adaptive windows=0:run_points=0:cached_kib=65536:chunk_points=2^28)
assay_add_auto(interp gpu
  TUNES tensor_sweep:${adaptive} line_sweep:${adaptive} global_unsorted:grid_kib=16384
  FALLBACKS tensor_sweep line_sweep global_unsorted)
assay_add_auto(interp cpu TUNES cpu_sorted:vector_bits=256,512 cpu_serial FALLBACKS cpu_sorted cpu_serial)
assay_add_library(interp interp/library/interp.cpp LIBRARIES spread.stencil_task)
