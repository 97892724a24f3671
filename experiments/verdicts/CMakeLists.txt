# The kernels that error_rates.py races. They lie apart, so that they are nobody's rivals.
foreach(source cpu_paced.cpp paced.cu)
  assay_add_variant(reduce ${source} DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
assay_add_variant(reduce cpu_paced.cpp NAME cpu_slowed DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(reduce.cpu_slowed PRIVATE PACE_PERCENT=110)
