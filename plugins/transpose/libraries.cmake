# What these variants need beyond the kit.
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
foreach(variant c2r r2c skinny cpu_decomposed)
  assay_link_variant(transpose.${variant} Boost::headers)
endforeach()
assay_link_variant(transpose.cpu_eigen Eigen3::Eigen)
assay_link_variant(transpose.cublas_geam CUDA::cublas)

# This peer is built only where OpenBLAS is installed, as by libopenblas-serial-dev.
find_package(OpenBLAS QUIET CONFIG)
if(ASSAY_LARGE_PEERS AND OpenBLAS_FOUND)
  assay_add_own_variant(transpose transpose/peers/cpu_openblas.cpp)
  target_include_directories(transpose.cpu_openblas SYSTEM PRIVATE ${OpenBLAS_INCLUDE_DIRS})
  target_link_libraries(transpose.cpu_openblas PRIVATE ${OpenBLAS_LIBRARIES})
endif()

# Those that are tuned keep to the workspace that <assay/transpose.h> states. Each declines what it
# cannot hold, which leaves that to two_pass. A rule would have to guess those limits from few cases.
assay_add_auto(transpose gpu TUNES square_tiles grid_resident block_resident:group_kib=24
  FALLBACKS square_tiles block_resident grid_resident two_pass
            c2r c2r:scratch_kib=4096 c2r:scratch_kib=1024 c2r:scratch_kib=256 c2r:scratch_kib=0)
# cpu_buffered declines the shapes that it is not best for, so the CPU needs no rule.
assay_add_auto(transpose cpu FALLBACKS cpu_buffered cpu_decomposed cpu_cycles)
assay_add_library(transpose transpose/library/transpose.cpp LIBRARIES transpose.contract)
