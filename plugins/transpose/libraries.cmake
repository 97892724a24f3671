# What these variants need beyond the kit.
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
foreach(variant c2r r2c skinny cpu_decomposed)
  assay_link_variant(transpose.${variant} Boost::headers)
endforeach()
assay_link_variant(transpose.cpu_eigen Eigen3::Eigen)
assay_link_variant(transpose.cublas_geam CUDA::cublas)

# Those that are tuned keep to the workspace that <assay/transpose.h> states.
assay_add_auto(transpose gpu TUNES two_pass square_tiles
  FALLBACKS two_pass c2r c2r:scratch_kib=4096 c2r:scratch_kib=1024 c2r:scratch_kib=256 c2r:scratch_kib=0)
assay_add_auto(transpose cpu TUNES cpu_decomposed cpu_cycles FALLBACKS cpu_decomposed cpu_cycles)
assay_add_library(transpose transpose/library/transpose.cpp)
